package dedup

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline/shuffle"
	"github.com/gridmill/gridmill/results"
)

func mustRun(t *testing.T, config Config, files ...string) *Summary {
	t.Helper()
	config.Source.Files = files
	summary, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

// checkRoundTrip shuffles a file and deduplicates the copies. Both results must
// read back in the file's layout, with its puzzles and no others. It returns
// the path of the second.
func checkRoundTrip(t *testing.T, path string, asIs ...string) string {
	t.Helper()
	folder := t.TempDir()
	copies, distinct := filepath.Join(folder, "copies.gz"), filepath.Join(folder, "distinct")
	original := mustRun(t, Config{Output: results.Output{Writer: io.Discard}}, path)
	config := shuffle.Config{Output: results.Output{Path: copies}, Copies: 2, AsIs: asIs}
	config.Source.Files = []string{path}
	if _, err := shuffle.Run(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	puzzles := original.Kept + original.Duplicates
	both := mustRun(t, Config{Output: results.Output{Path: distinct}}, path, copies)
	if both.Kept != original.Kept || both.Kept+both.Duplicates != 3*puzzles || both.Malformed != 2*original.Malformed {
		t.Errorf("the file alone gives\n%vand with two copies\n%v", original, both)
	}
	last := mustRun(t, Config{Against: []string{path}, Exact: true, Output: results.Output{Writer: io.Discard}}, distinct)
	if last.Overlaps != original.Kept || last.Kept != 0 || last.Malformed != 3*original.Malformed {
		t.Errorf("the file alone gives\n%vand what is kept, against it,\n%v", original, last)
	}
	return distinct
}

func TestLayoutsSurviveShuffleAndDedup(t *testing.T) {
	nine := regexp.MustCompile(".{9}")
	cells := func(puzzle, separator string) string { return strings.Join(strings.Split(puzzle, ""), separator) }
	for name, layout := range map[string]struct {
		head, between, tail string
		record              func(puzzle string) string
	}{
		"count line": {"60\n", "\n", "", func(p string) string { return p }},
		"quoted CRLF": {"note;puzzle\r\n", "\r\n", "\r\n", func(p string) string {
			return `"a;""b""";"` + p + `"`
		}},
		"81 columns": {"", "\n", "\n", func(p string) string { return cells(strings.ReplaceAll(p, ".", "0"), ",") }},
		"grids":      {"", "\n", "", func(p string) string { return nine.ReplaceAllString(p, "$0\n") }},
		"JSON Lines": {"", "\n", "\n", func(p string) string { return fmt.Sprintf(`{"id": 1, "puzzle": %q}`, p) }},
		"JSON array": {"[", ",", "]", func(p string) string { return `["` + cells(p, `","`) + `"]` }},
	} {
		t.Run(name, func(t *testing.T) {
			var records []string
			for _, puzzle := range samples.Puzzles()[:60] {
				records = append(records, layout.record(puzzle.String()))
			}
			path := filepath.Join(t.TempDir(), "in")
			if err := os.WriteFile(path, []byte(layout.head+strings.Join(records, layout.between)+layout.tail), 0o600); err != nil {
				t.Fatal(err)
			}
			kept, err := os.ReadFile(checkRoundTrip(t, path))
			if err != nil || !strings.Contains(string(kept), records[59]) || name == "JSON array" && !json.Valid(kept) {
				t.Errorf("kept (%v)\n%s", err, kept)
			}
		})
	}
}

func TestPublicFilesSurviveShuffleAndDedup(t *testing.T) {
	expected, err := os.ReadFile(testkit.Shared(t, "formats/expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	// Another solver's count of guesses does not hold for a shuffled copy.
	asIs := map[string][]string{"qqwing_stats.csv": {"Guesses"}}
	_, rows, _ := strings.Cut(string(expected), "\n")
	for row := range strings.Lines(rows) {
		name, _, _ := strings.Cut(row, "\t")
		t.Run(name, func(t *testing.T) { checkRoundTrip(t, testkit.Shared(t, "formats/"+name), asIs[name]...) })
	}
}
