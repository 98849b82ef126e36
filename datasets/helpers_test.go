package datasets_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/solver"
)

// A failer is a test, a fuzz case or a property.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A pair is a puzzle with '.' for blanks, and its solution.
type pair struct{ puzzle, solution string }

var pairs = sync.OnceValue(func() (all []pair) {
	rows, err := csv.NewReader(samples.Open()).ReadAll()
	if err != nil {
		panic(err)
	}
	for _, row := range rows[1:] {
		all = append(all, pair{row[0], row[1]})
	}
	return all
})

func grid(text string) *solver.Grid {
	g, err := solver.ParseGrid(text)
	if err != nil {
		panic(err)
	}
	return &g
}

// An entry is all that a block says about a record.
type entry struct {
	Line                int64
	Puzzle, Stored, Err string
	Zeros               bool
	Raw                 string
	Fields              []string
}

// A pass is what reading a file gives.
type pass struct {
	entries []entry
	skipped int
	// ends has the end of each block, and before how many entries came before it.
	ends   []datasets.Position
	before []int
	err    error
}

func open(t failer, text string, opts datasets.Options) *datasets.Reader {
	t.Helper()
	r, err := datasets.NewReader(strings.NewReader(text), "f", opts)
	if err != nil {
		t.Fatalf("%v\nin:\n%.2000s", err, text)
	}
	return r
}

// drain reads to the end or the first error, and calls visit for each record.
func drain(r *datasets.Reader, records int, visit ...func(*datasets.Block, int)) (p pass) {
	defer r.Close()
	for b := new(datasets.Block); ; {
		if p.err = r.Read(b, records); p.err != nil {
			if errors.Is(p.err, io.EOF) {
				p.err = nil
			}
			return p
		}
		b.ParseAny()
		for i := range b.Records {
			p.entries = append(p.entries, entryOf(b, i))
			for _, v := range visit {
				v(b, i)
			}
		}
		p.skipped += b.Skipped
		p.ends, p.before = append(p.ends, b.End), append(p.before, len(p.entries))
	}
}

func entryOf(b *datasets.Block, i int) entry {
	record := b.Records[i]
	e := entry{Line: record.Line, Zeros: record.Zeros, Raw: string(b.Raw(i))}
	if record.Err != nil {
		e.Err = record.Err.Error()
	} else {
		e.Puzzle = b.Puzzle(i).String()
	}
	var g solver.Board
	if err := b.StoredBoard(i, &g); err == nil {
		e.Stored = g.String()
	} else if !errors.Is(err, datasets.ErrEmpty) {
		e.Stored = err.Error()
	}
	for c := range min(len(b.Layout().Columns()), 8) {
		e.Fields = append(e.Fields, string(b.Field(i, c)))
	}
	return e
}

// expand fills in a file's text. <p0> is the first sample puzzle, <z0> the same
// with 0 for blanks and <s0> its solution; see [notations] for others.
func expand(template string) string {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(template, "<")
		text.WriteString(before)
		if !found {
			return text.String()
		}
		if len(rest) >= 3 && rest[2] == '>' && notations[rest[0]] != nil {
			text.WriteString(notations[rest[0]](pairs()[rest[1]-'0']))
			rest = rest[3:]
		} else {
			text.WriteString("<")
		}
		template = rest
	}
}

var notations = map[byte]func(pair) string{
	'p': func(p pair) string { return p.puzzle },
	'z': func(p pair) string { return blanks(p.puzzle, "0") },
	's': func(p pair) string { return p.solution },
	'x': func(p pair) string { return p.puzzle[1:] },                                   // a cell short
	'c': func(p pair) string { return joined(p.puzzle, "0", ",") },                     // a cell to a field
	'e': func(p pair) string { return joined(p.puzzle, "", ",") },                      // likewise, blanks empty
	'C': func(p pair) string { return joined(p.solution, "", ",") },                    // likewise, the solution
	'w': func(p pair) string { return joined(p.puzzle, "0", " ") },                     // spaced
	'g': func(p pair) string { return strings.Join(rows(p.puzzle), "\n") },             // nine lines
	'S': func(p pair) string { return strings.Join(rows(p.solution), "\n") },           // likewise, the solution
	'G': func(p pair) string { return strings.Join(rows(p.puzzle)[:8], "\n") },         // a row short
	'a': func(p pair) string { return nested(p.puzzle, "0", "%s") },                    // JSON rows
	'A': func(p pair) string { return nested(p.solution, "0", "%s") },                  // likewise, the solution
	'l': func(p pair) string { return nested(p.puzzle, ".", `"%s"`) },                  // LeetCode's board
	'r': func(p pair) string { return strings.Join(rows(blanks(p.puzzle, "0")), ",") }, // a row to a field
}

func blanks(puzzle, blank string) string { return strings.ReplaceAll(puzzle, ".", blank) }

func joined(puzzle, blank, sep string) string {
	return blanks(strings.Join(strings.Split(puzzle, ""), sep), blank)
}

func rows(puzzle string) (nine []string) {
	for c := 0; c < len(puzzle); c += 9 {
		nine = append(nine, puzzle[c:c+9])
	}
	return nine
}

// labelled draws the first sample puzzle with a label before each row.
func labelled(labels, sep, blank string) (text string) {
	for i, row := range rows(pairs()[0].puzzle) {
		text += labels[i:i+1] + sep + joined(row, blank, sep) + "\n"
	}
	return text
}

// spaced draws the first sample puzzle with spaces for blanks, and each row as a
// pattern says, in which ? is a cell.
func spaced(pattern string) string {
	text := strings.Repeat(pattern+"\n", 9)
	for _, c := range blanks(pairs()[0].puzzle, " ") {
		text = strings.Replace(text, "?", string(c), 1)
	}
	return text
}

func nested(puzzle, blank, cell string) string {
	var lists []string
	for _, row := range rows(puzzle) {
		var items []string
		for _, c := range row {
			items = append(items, fmt.Sprintf(cell, blanks(string(c), blank)))
		}
		lists = append(lists, "["+strings.Join(items, ",")+"]")
	}
	return "[" + strings.Join(lists, ",") + "]"
}

// digest sums up a pass as "2:p0/s0 3:!cause +1": each record's line with its
// puzzle and stored solution or its fault, and how many lines were skipped.
func (p pass) digest() string {
	var parts []string
	for _, e := range p.entries {
		part := fmt.Sprintf("%d:%s", e.Line, nameOf(e.Puzzle))
		if e.Err != "" {
			part += "!" + e.Err
		} else if e.Stored != "" {
			part += "/" + nameOf(e.Stored)
		}
		parts = append(parts, part)
	}
	if p.skipped > 0 {
		parts = append(parts, fmt.Sprintf("+%d", p.skipped))
	}
	if p.err != nil {
		parts = append(parts, p.err.Error())
	}
	return strings.Join(parts, " ")
}

func nameOf(text string) string {
	for i, p := range pairs()[:10] {
		switch text {
		case p.puzzle:
			return fmt.Sprint("p", i)
		case p.solution:
			return fmt.Sprint("s", i)
		case strings.Repeat(".", solver.NumCells):
			return "empty"
		}
	}
	return text
}

// matches reports whether text is as a pattern says, in which "…" is any text
// up to the next record of a digest.
func matches(text, pattern string) bool {
	parts := strings.Split(pattern, "…")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	skipsNoRecord := len(recordStart.FindAllString(text, -1)) == len(recordStart.FindAllString(pattern, -1))
	return skipsNoRecord && regexp.MustCompile("^"+strings.Join(parts, ".*")+"$").MatchString(text)
}

var recordStart = regexp.MustCompile(`(^| )\d+:`)
