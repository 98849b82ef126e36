package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gridmill/gridmill/pipeline/dedup"
)

const firstRelease = "a2bedb6"

// TestStored runs the scripts of testdata/release on what each release wrote from the
// files in inputs. Users keep such files, so a release's folder never changes.
func TestStored(t *testing.T) {
	for _, release := range []string{firstRelease, "d633a2f"} {
		t.Run(release, func(t *testing.T) {
			runScripts(t, "testdata/release", func(env *testscript.Env) error {
				if err := copyInputs(env.WorkDir); err != nil {
					return err
				}
				return os.CopyFS(env.WorkDir, os.DirFS("testdata/release/"+release))
			})
		})
	}
}

// copyInputs gives the copies the time that the checkpoints and manifests hold.
func copyInputs(folder string) error {
	const inputs = "testdata/release/inputs"
	if err := os.CopyFS(folder, os.DirFS(inputs)); err != nil {
		return err
	}
	files, err := os.ReadDir(inputs)
	if err != nil {
		return err
	}
	modified := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, file := range files {
		if err := os.Chtimes(filepath.Join(folder, file.Name()), modified, modified); err != nil {
			return err
		}
	}
	return nil
}

// No command reads the summary of dedup.
func TestStoredDedupSummary(t *testing.T) {
	stored, err := os.ReadFile("testdata/release/d633a2f/dedup.json")
	noError(t, err)
	s, err := dedup.ReadSummary(bytes.NewReader(stored))
	noError(t, err)
	if s.Kept != 96 || s.Overlaps != 8 || len(s.Inputs) != 2 || s.Against[0].Records != 4 {
		t.Errorf("got %+v", *s)
	}
}
