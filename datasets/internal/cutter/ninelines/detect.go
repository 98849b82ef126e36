package ninelines

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// Detect returns the layout of a file of drawn grids.
func Detect(head *cutter.Head) (*cutter.Layout, error) {
	if size := likelySize(lines.Whole(head.Text, head.Final)); size != cells.Usual {
		if l, err := detect(head, size); err == nil && l.Evidence > 0 {
			return l, nil
		}
	}
	return detect(head, cells.Usual)
}

// likelySize returns that of the first grid which the finder sees in several lines, or
// else the size that most of the first lines are rows of.
func likelySize(text []byte) int {
	const sampled = 16 << 10
	text = text[:min(len(text), sampled)]
	for g := range find.Uncommented(text) {
		if g.Fault == nil && g.InRows {
			return g.Size()
		}
	}
	best, most := cells.Usual, 0
	for _, size := range cells.Sizes {
		var l line
		probe, rows := (&grids{size: size}).lenient(), 0
		for _, raw := range lines.All(text) {
			probe.lex(&l, raw)
			if l.kind == row && l.n == size && !cells.IsGrid(raw) {
				rows++
			}
		}
		if rows > most || rows == most && size == cells.Usual {
			best, most = size, rows
		}
	}
	return best
}

// addOthers gives s a reader in its style for each other size, the largest first.
func (s *grids) addOthers() {
	s.others = nil
	model := *s
	for _, size := range cells.Sizes {
		if other := model; size != s.size {
			other.size = size
			s.others = append(s.others, &other)
		}
	}
}

func detect(head *cutter.Head, size int) (*cutter.Layout, error) {
	text := lines.Whole(head.Text, head.Final)
	s := &grids{size: size, style: style{labelled: hasLabels(text, size), loneCR: lines.Ending(text) == "\r"}}
	s.spaceBlanks = s.hasSpaceBlanks(text)
	drawn := s.learn(text)
	s.addOthers()
	if size == cells.Usual && s.minusOnes && strings.Contains(s.blanks, "0") {
		return nil, cutter.ErrNoPuzzle // then 0 is a digit, with an offset
	}
	l := &cutter.Layout{
		Cutter: s, Kind: cutter.KindGrids, Description: "nine-line grids", Columns: []string{"puzzle"}, Solution: -1,
		LineEnd: lines.Ending(text), Unsplittable: "its grids take several lines each",
	}
	if size != cells.Usual {
		l.Description = "drawn grids"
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
	s.addOthers() // with all that has been learned since

	b, err := cutter.Try(s, nil, text, true)
	if err != nil {
		return nil, err
	}
	var g cells.Grid
	for i, record := range b.Records {
		if record.Blanks == cells.Bad || record.Note >= noteUnsure && !s.stacked {
			continue
		}
		if !record.Board || s.Grid(b, i, 0, &g) == nil && g.MayBeMeant() {
			l.Evidence += size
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
		if cells.HoldsCandidates(passed.In(b.Text)) {
			n++
		}
	}
	return n
}

// hasLabels reports whether the first rows of a size count from 0, as pandas writes
// them, or from 1 or A, and cannot be read with those as cells.
func hasLabels(text []byte, size int) bool {
	var l line
	plain := grids{size: size, style: style{emptyBlanks: true}}
	labelled := grids{size: size, style: style{emptyBlanks: true, labelled: true}}
	var labels []string
	needed := false
	for _, raw := range lines.All(text) {
		label, _ := cutLabel(raw)
		if len(label) == 0 {
			continue
		}
		if labelled.lex(&l, raw); l.kind != row {
			continue
		}
		plain.lex(&l, raw)
		labels, needed = append(labels, strings.ToUpper(string(label))), needed || l.kind != row
		if len(labels) == size {
			return needed && countUp(labels)
		}
	}
	return false
}

func countUp(labels []string) bool {
	first, err := strconv.Atoi(labels[0])
	for i, label := range labels {
		isNumber := err == nil && first <= 1 && label == strconv.Itoa(first+i)
		isLetter := err != nil && (label == string(rune('A'+i)) || i == 'I'-'A' && label == "J")
		if !isNumber && !isLetter {
			return false
		}
	}
	return true
}

// lenient returns a syntax like s in which anything may be a blank.
func (s *grids) lenient() *grids {
	return &grids{size: s.size, style: style{ruleBlanks: ruleMarks, emptyBlanks: true, labelled: s.labelled, spaceBlanks: s.spaceBlanks}}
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
		if rows++; l.isSpacer() && (rows == s.size+1 || rows == 2*s.size+2) {
			tenths++
		}
		if l.kind == row && !l.allBlank() {
			numbered++
			s.learnBlanks(&l, raw)
		}
	}
	if numbered == 0 && rows == s.size {
		s.blanks = "._-*" // the empty puzzle
	}
	for _, mark := range ruleMarks {
		if strings.ContainsRune(s.blanks, mark) {
			s.ruleBlanks += string(mark)
		}
	}
	s.spacers = s.emptyBlanks && (tenths == 2 || tenths == 1 && rows < 2*s.size+2 && rows != 2*s.size)
	return rows > s.size/2
}

func (s *grids) learnBlanks(l *line, raw []byte) {
	for c := range l.n {
		switch token := bytes.Trim(l.span(c).In(raw), "\"' \t"); {
		case len(token) == 0:
			s.emptyBlanks = true
		case string(token) == "-1":
			s.minusOnes = true
		case len(token) == 1 && !isGiven(l.chars[c]) && !strings.Contains(s.blanks, string(token)):
			s.blanks += string(token)
		}
	}
}

// findCount returns the count line's number, which line it is, and the offset
// after it. Numbers above each grid are titles, and so is its size, or its boxes'.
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
		case isNumber && n != 0 && n != int64(s.size) && n*n != int64(s.size) && n < 1e5:
			count, number, end = n, at, int64(start+len(raw))
		case !seenRow:
			seenRow = l.kind == row
		}
	}
	return count, number, end
}
