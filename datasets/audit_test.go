package datasets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
)

func TestASolutionThatWouldNotBeComparedIsFound(t *testing.T) {
	var indexes []string
	for cell := range 60 {
		indexes = append(indexes, fmt.Sprint(cell))
	}
	for text, want := range map[string]string{
		`[["<p0>","<p1>"],["<s1>","<s0>"]]`: "f:1: this solution belongs to no record…",
		"<p0>\n<p1>\n<s0>\n<s1>\n":          "f:3: this solution belongs to no record…",
		"<g0>\n<p1>,<s1>\n":                 "f:10: this record holds a solution…",
		each("<p#>\n") + "<p2> " + strings.Join(rows(pairs()[2].solution), " "):                 "f:3: this record holds a solution…",
		`{"text":"Solve <p0>. It is ` + pairs()[0].solution[9:] + `"}`:                          `f:1: column "text" holds a solution…`,
		`{"p":"<p0>","solutions":["<s1>","<s0>"]}` + "\n" + `{"p":"<p1>","solutions":["<s1>"]}`: "f:1: this list of solutions has a wrong one…",
		`{"p":"<p0>","solutions":["<s0>","<s0>"]}` + "\n" + `{"p":"<p1>","solutions":["<s1>"]}`: "",
		"<p0>\n<s1>\n<p2>\n<s3>\n": "",
		`{"p":"<p0>","shares":[` + strings.Repeat("0.61, 0.52, 0.87, ", 27) + "1]}":    "",
		`{"p":"<p0>","seed":` + strings.Repeat("1234567891234567890", 4) + "1}":        "",
		`{"p":"<p0>","empty":[` + strings.Join(indexes, ", ") + "]}":                   "",
		`{"p":"<p0>","clues":[` + strings.Repeat("[1,2,5],[1,4,3],", 15) + "[2,1,1]]}": "",
	} {
		got := ""
		drain(open(t, expand(text), datasets.Options{}), 100, func(b *datasets.Block, _ int) {
			if err := b.UnseenSolution(); err != nil && got == "" {
				got = err.Error()
			}
		})
		if !matches(got, want) {
			t.Errorf("got %q, want %q, for %s", got, want, text)
		}
	}
}

// The finder has no style to go by, so it may call a grid damaged that a drawn file has whole.
// It must neither lose one, nor make a puzzle of the rows of two.
func TestFreeTextLosesNoDrawnGrid(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		f := drawFileIn(t, gridStyle(t), true)
		text := "<a>" + pairs()[990].puzzle + "</a>\nSome words stand here, and then the grids.\n" + f.text
		got := drain(open(t, text, datasets.Options{Format: "text"}), 100)
		malformed := 0
		for _, e := range got.entries[1:] {
			if e.Err != "" {
				malformed++
			} else if !slices.ContainsFunc(f.pairs, func(p pair) bool { return p.puzzle == e.Puzzle }) {
				t.Fatalf("line %d has a puzzle that is not in:\n%s", e.Line, text)
			}
		}
		if malformed == 0 && len(got.entries) != 1+len(f.pairs) {
			t.Fatalf("got %s from:\n%s", got.digest(), text)
		}
	})
}
