package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
)

// released unpacks a part of the released commit into a fresh folder, which it returns.
func released(t *testing.T, part string) string {
	t.Helper()
	git := testkit.Tool(t, "git")
	text, err := os.ReadFile("testdata/release/commit")
	noError(t, err)
	commit := strings.TrimSpace(string(text))
	if exec.CommandContext(t.Context(), git, "cat-file", "-e", commit).Run() != nil {
		t.Skipf("needs the released commit %.7s, which is not in this checkout's history", commit)
	}
	packed, err := exec.CommandContext(t.Context(), git, "-C", "../..", "archive", "--format=zip", commit, part).Output()
	noError(t, err)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	noError(t, err)
	files, err := fs.Sub(archive, part)
	noError(t, err)
	folder := t.TempDir()
	noError(t, os.CopyFS(folder, files))
	return folder
}

// TestAgainstTheRelease builds the release, and runs the scripts that hold
// today's command against it. There it is $RELEASE.
func TestAgainstTheRelease(t *testing.T) {
	testkit.Long(t)
	source := released(t, ".")
	binary := filepath.Join(source, "release.exe")
	build := exec.CommandContext(t.Context(), testkit.Tool(t, "go"), "build", "-C", source, "-trimpath", "-buildvcs=false", "-o", binary, "./cmd/gridmill")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("cannot build the release: %v\n%s", err, output)
	}
	runScripts(t, "testdata/release", "RELEASE="+binary, "SAMPLE="+filepath.Join(source, "datasets", "samples", "puzzles.csv"))
}
