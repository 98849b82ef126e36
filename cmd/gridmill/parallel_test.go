package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
)

// The manual's own test needs only Go, so it does not run this recipe.
func TestManualRecipeForGNUParallel(t *testing.T) {
	testkit.Tool(t, "parallel")
	folder := t.TempDir()
	sample, err := io.ReadAll(samples.Open())
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "puzzles.csv"), sample, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PARALLEL_HOME", folder)
	for _, block := range fencedBlock.FindAllStringSubmatch(manual(t)["../../docs/scaling-out.md"], -1) {
		if block[1] == `sh title="shards.sh"` {
			if err := os.WriteFile(filepath.Join(folder, "shards.sh"), []byte(block[2]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	runExample(t, folder, "sh -e shards.sh\nrecords  1,000: 1,000 unique")
	runExample(t, folder, "tail -n 1 solutions.csv\n1001,...")
}
