package audit

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
)

// A list of puzzles in a program can pass for a table, whose malformed rows are
// then the rest of the program.

var (
	// codeLine matches a line of a program or of YAML that has a puzzle: `  "53..7…",`.
	codeLine = lines.Pattern(`^[ \t"'-]|[=<(\[{]`)
	// statement matches "rows = 'ABC'", whose name it captures, and "COMMIT;".
	statement = lines.Pattern(`^[ \t]*(?:([A-Za-z_][\w. ]*?) *=[^=]|[A-Za-z ]+;\s*$)`)
	// codeStart matches what a program has before its puzzles: "const all = [".
	codeStart = lines.Pattern(`(?m)^[^#\n]*\w.*([\[({]|\);)\r?$|^[^#\n]*[\w\]] *=\s*[\[({]`)
)

// startsAsCode reports whether a declaration stands above the first puzzle.
func (t *trial) startsAsCode() bool {
	if len(t.Records) == 0 || t.Declared {
		return false
	}
	start := t.Text[:t.Records[0].Start]
	if t.Records[0].Blanks == cells.Bad { // it may share its line
		start = t.Text[:t.Records[0].End]
	}
	return bytes.Contains(start, []byte("#define ")) ||
		bytes.ContainsAny(start, "[({") && codeStart().Match(start)
}

// A census sorts the malformed records of a trial.
type census struct {
	gridless   int // lines without a trace of a grid
	code       int // those of them with a program's punctuation
	statements int // those that set a name other than the puzzles'
	quoted     int // grids behind '>', as a forum quotes them
	// listed says that each puzzle stands as it would in a program.
	listed bool
}

func (t *trial) census() census {
	c := census{listed: true}
	var puzzleName []byte
	isSound := func(r cutter.Record) bool { return r.Blanks != cells.Bad }
	if i := slices.IndexFunc(t.Records, isSound); i >= 0 {
		puzzleName, _, _ = bytes.Cut(t.Raw(i), []byte("="))
	}
	for i, r := range t.Records {
		switch raw := t.Raw(i); {
		case r.Blanks != cells.Bad:
			c.listed = c.listed && codeLine().Match(raw)
		case t.Kind == cutter.KindGrids && bytes.HasPrefix(raw, []byte(">")) && find.Holds(raw):
			c.quoted++
		case !cells.HoldsStump(raw) && !isDrawn(raw):
			c.gridless++
			if bytes.ContainsAny(raw, ":;=<>()[]{}") {
				c.code++
			}
			if m := statement().FindSubmatch(raw); m != nil && !sameWords(m[1], puzzleName) {
				c.statements++
			}
		}
	}
	return c
}

// isProgram reports whether records are malformed only by being in a program or in
// markup. Sound is how many of them hold sound puzzles.
func (t *trial) isProgram(sound int) bool {
	faults := len(t.Faults)
	if faults == 0 {
		return false
	}
	c := t.census()
	switch {
	case t.startsAsCode() && sound+c.gridless > 0, c.quoted == faults:
		return true
	case !c.listed:
		return false
	case c.statements == faults:
		return true
	}
	// A footer such as "Total: 2" below a quoted column is no program.
	return c.code >= 2 && 2*c.code > faults && (t.Records[0].Line > 0 || 2*c.code >= len(t.puzzles))
}
