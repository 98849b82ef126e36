package ninelines

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/solver"
)

// Detect returns the layout of a file of nine-line grids.
func Detect(head *cutter.Head) (*cutter.Layout, error) {
	text := lines.Whole(head.Text, head.Final)
	s := &grids{style: style{labelled: hasLabels(text), loneCR: lines.Ending(text) == "\r"}}
	s.spaceBlanks = s.hasSpaceBlanks(text)
	drawn := s.learn(text)
	if s.minusOnes && strings.Contains(s.blanks, "0") {
		return nil, cutter.ErrNoPuzzle // then 0 is a digit, with an offset
	}
	l := &cutter.Layout{
		Cutter: s, Kind: cutter.KindGrids, Description: "nine-line grids", Columns: []string{"puzzle"}, Solution: -1,
		LineEnd: lines.Ending(text), Unsplittable: "its grids take several lines each",
	}
	l.Between = l.LineEnd
	l.Count, l.CountLine, s.countEnd = s.findCount(text)
	if s.stacked = !head.EveryLine && s.isStacked(text); s.stacked {
		l.Columns, l.Solution = append(l.Columns, "solution"), 1
		if !drawn {
			l.Kind, l.Description, l.Between = cutter.KindLines, "one puzzle a line", ""
		}
		l.Description += ", each with its solution below it"
		l.Unsplittable = "its records take several lines each"
	} else if !drawn {
		return nil, cutter.ErrNoPuzzle
	}

	l.Notation = s.style

	b, err := cutter.Try(s, text, true)
	if err != nil {
		return nil, err
	}
	var g solver.Grid
	for i, record := range b.Records {
		if record.Blanks != cells.Bad && (record.Note == noteGrid || s.stacked) {
			l.Evidence += 9
			if l.Solution < 0 && s.Grid(b, i, 1, &g) == nil {
				l.Columns, l.Solution = append(l.Columns, "solution"), 1
				l.Description += ", each with its solution beside it"
			}
		}
	}
	marks := countMarks(b)
	l.OwnMarks = marks <= len(b.Records) && len(b.Records) <= 2*marks
	if l.Evidence == 0 && (!head.Forced || len(b.Records) == 0) {
		return nil, b.NoPuzzle(0)
	}
	return l, roles.Fixed(l, head)
}

// countMarks counts the grids of pencilmarks that some programs print below each puzzle.
func countMarks(b *cutter.Batch) (n int) {
	for _, passed := range b.Passed {
		if cells.OtherKind(passed.In(b.Text)) == cells.Pencilmarks {
			n++
		}
	}
	return n
}

// hasLabels reports whether the first nine rows start with 0 to 8, as pandas
// writes them, or with 1 to 9 or A to I, and cannot be read with those as cells.
func hasLabels(text []byte) bool {
	var l line
	plain, labelled := grids{style: style{emptyBlanks: true}}, grids{style: style{emptyBlanks: true, labelled: true}}
	var labels []byte
	needed := false
	for _, raw := range lines.All(text) {
		label, _ := cutLabel(raw)
		if len(label) != 1 {
			continue
		}
		if labelled.lex(&l, raw); l.kind != row {
			continue
		}
		plain.lex(&l, raw)
		if labels, needed = append(labels, label[0]), needed || l.kind != row; len(labels) == 9 {
			break
		}
	}
	return needed && slices.Contains([]string{"012345678", "123456789", "ABCDEFGHI", "ABCDEFGHJ"}, strings.ToUpper(string(labels)))
}

// lenient returns a syntax like s in which anything may be a blank.
func (s *grids) lenient() *grids {
	return &grids{style: style{ruleBlanks: ruleMarks, emptyBlanks: true, labelled: s.labelled, spaceBlanks: s.spaceBlanks}}
}

// learn finds how blanks are written, and reports whether there are rows enough
// for most of a grid.
func (s *grids) learn(text []byte) bool {
	var l line
	probe := s.lenient()
	rows, numbered, tenths := 0, 0, 0
	for _, raw := range lines.All(text) {
		if probe.lex(&l, raw); !l.kind.isRow() {
			continue
		}
		if rows++; l.isSpacer() && (rows == 10 || rows == 20) {
			tenths++
		}
		if l.kind == row && !l.allBlank() {
			numbered++
			s.learnBlanks(&l, raw)
		}
	}
	if numbered == 0 && rows == 9 {
		s.blanks = "._-*" // the empty puzzle
	}
	for _, mark := range ruleMarks {
		if strings.ContainsRune(s.blanks, mark) {
			s.ruleBlanks += string(mark)
		}
	}
	s.spacers = s.emptyBlanks && (tenths == 2 || tenths == 1 && rows < 20 && rows != 18)
	return rows >= 5
}

func (s *grids) learnBlanks(l *line, raw []byte) {
	for c := range l.n {
		switch token := bytes.Trim(l.span(c).In(raw), "\"' \t"); {
		case len(token) == 0:
			s.emptyBlanks = true
		case string(token) == "-1":
			s.minusOnes = true
		case len(token) == 1 && l.digits[c] == 0 && !strings.Contains(s.blanks, string(token)):
			s.blanks += string(token)
		}
	}
}

// findCount returns the count line's number, which line it is, and the offset
// after it. Numbers above each grid are titles, and a 3 or a 9 is a grid's size.
func (s *grids) findCount(text []byte) (count, number, end int64) {
	var l line
	at, seenRow := int64(0), false
	for start, raw := range lines.All(text) {
		at++
		n, isNumber := cutter.Count(lines.Trim(raw))
		if isNumber || !seenRow {
			s.lex(&l, raw)
			isNumber = isNumber && l.kind != row // one given between tabs
		}
		switch {
		case isNumber && (number > 0 || seenRow):
			return 0, 0, 0
		case isNumber && n != 0 && n != 3 && n != 9 && n < 1e5:
			count, number, end = n, at, int64(start+len(raw))
		case !seenRow:
			seenRow = l.kind == row
		}
	}
	return count, number, end
}
