package datasets_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
)

func FuzzTable(f *testing.F) { fuzz(f, "lines", tableFiles) }
func FuzzGrids(f *testing.F) { fuzz(f, "grid", gridFiles) }
func FuzzJSON(f *testing.F)  { fuzz(f, "json", jsonFiles) }
func FuzzJSONL(f *testing.F) { fuzz(f, "jsonl", jsonFiles) }
func FuzzText(f *testing.F)  { fuzz(f, "text", textFiles) }
func FuzzDetect(f *testing.F) {
	fuzz(f, "", refusals, tableFiles, gridFiles, jsonFiles, textFiles, modelFiles)
}

// fuzz takes templates for [expand], so that mutations keep some grids whole.
func fuzz(f *testing.F, format string, seeds ...[]file) {
	for _, files := range seeds {
		for _, seed := range files {
			f.Add(seed.text, uint16(len(seed.text)*7))
		}
	}
	opts := datasets.Options{Format: format}
	f.Fuzz(func(t *testing.T, template string, cut uint16) {
		text := expand(template[:min(len(template), 2000)])
		r, err := datasets.NewReader(strings.NewReader(text), "f", opts)
		if err != nil {
			checkMessage(t, err.Error())
			return
		}
		p := drain(r, 100, func(b *datasets.Block, i int) {
			rewrite(b, i, grid(pairs()[9].puzzle), grid(pairs()[9].solution))
			b.AppendMapped(nil, i, transposeGrid, board(pairs()[9].solution))
			b.AppendAnswersTo(nil, datasets.Board{}, i, 1)
		})
		for _, e := range p.entries {
			checkMessage(t, e.Err)
		}
		// Compressed, wide or free text has other lines than its records have.
		if layout := r.Layout().String(); !strings.HasSuffix(layout, ")") && !strings.HasPrefix(layout, "grids within text") {
			checkNothingDropped(t, text, r.Layout(), p)
		}
		checkBlocks(t, text, opts, 1)
		checkRanges(t, text, opts, int(cut)%len(text))
	})
}

func checkMessage(t *testing.T, message string) {
	if strings.ContainsFunc(message, func(r rune) bool { return r < ' ' || r == 0x7F }) {
		t.Fatalf("a control character in the message %q", message)
	}
}

var (
	lineEnd = regexp.MustCompile(`\r\n|\r|\n`)
	// puzzleOrRow finds a line that has a puzzle, and one that is a row of one.
	puzzleOrRow = [2]*regexp.Regexp{regexp.MustCompile(`[.0-9]{40}[1-9][.0-9]{40}`), regexp.MustCompile(`^[.1-9]{9}$`)}
)

// checkNothingDropped checks that each line with a puzzle is part of a record,
// in a comment or the header, or counted.
func checkNothingDropped(t *testing.T, text string, l *datasets.Layout, p pass) {
	covered := map[int64]bool{}
	for _, e := range p.entries {
		for i := range lineEnd.Split(strings.TrimRight(e.Raw, "\r\n"), -1) {
			covered[e.Line+int64(i)] = true
		}
	}
	head, _, _ := l.Frame()
	_, countLine := l.DeclaredCount()
	dropped := 0
	for i, line := range lineEnd.Split(text, -1) {
		isKey := l.Splittable() != nil && strings.Contains(line, ":")
		if (puzzleOrRow[0].MatchString(line) || puzzleOrRow[1].MatchString(line)) && !covered[int64(i+1)] &&
			int64(i+1) != countLine && !isKey && !strings.Contains(line, "#") && !strings.Contains(string(head), line) {
			dropped++
		}
	}
	if dropped > 0 && p.err == nil && (p.skipped == 0 || dropped > p.skipped && l.Splittable() == nil && len(head) == 0 && !strings.Contains(text, `"`)) {
		t.Fatalf("%d lines dropped as %s: %s", dropped, l, p.digest())
	}
}
