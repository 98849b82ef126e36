// Package drawn reads the lines of a file that is nothing but drawn grids. Unlike
// package find, which passes over whatever is no cell, it accounts for each character,
// so it can say where a row is damaged, and tell an empty row from a rule by the file's
// style. From file to file it is also two to three times as fast. Both take what a cell
// is from package cells, and which rows make a grid from package frame.
package drawn

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
)

// A Style is how a file draws the rows of its grids.
type Style struct {
	Size int
	Habits
	// blanks are the characters seen for a blank in rows with givens.
	blanks    string
	minusOnes bool
}

// Habits are what files must share for their grids to be read as those of one.
type Habits struct {
	// EmptyBlanks says that blanks are empty fields, and Spacers that a row of
	// nothing else also stands between grids.
	EmptyBlanks, Spacers bool
	// Stacked says that solutions stand below their puzzles.
	Stacked bool
	// ruleBlanks has those of [ruleMarks] that are blanks.
	ruleBlanks string
	// spaceBlanks says that blanks are spaces between bars.
	spaceBlanks bool
	// labelled says that each row starts with its number or letter.
	labelled bool
}

// ruleMarks are the blanks that may also draw a rule.
const ruleMarks = "-_*"

// Learn returns the style of a head with grids of a size, and whether it has rows
// enough for most of one.
func Learn(text []byte, size int) (s Style, hasRows bool) {
	s = Style{Size: size, Habits: Habits{labelled: hasLabels(text, size)}}
	s.spaceBlanks = s.hasSpaceBlanks(text)
	hasRows = s.learn(text)
	return s, hasRows
}

// Blank returns the character to write for one.
func (s *Style) Blank() byte { return (s.blanks + "0")[0] }

// HasOffset reports whether a 9×9 has both -1 and 0, which is then a digit.
func (s *Style) HasOffset() bool {
	return s.Size == cells.Usual && s.minusOnes && strings.Contains(s.blanks, "0")
}

// LikelySize returns that of the first grid which the finder sees in several lines, or
// else the size that most of the first lines are rows of.
func LikelySize(text []byte) int {
	const sampled = 16 << 10
	text = text[:min(len(text), sampled)]
	for g := range find.Uncommented(text) {
		if g.Fault == nil && g.InRows {
			return g.Size()
		}
	}
	best, most := cells.Usual, 0
	for _, size := range cells.Sizes {
		var l Line
		probe, rows := (&Style{Size: size}).lenient(), 0
		for _, raw := range lines.All(text) {
			probe.Lex(&l, raw)
			if l.Kind == Row && l.Len == size && !cells.IsGrid(raw) {
				rows++
			}
		}
		if rows > most || rows == most && size == cells.Usual {
			best, most = size, rows
		}
	}
	return best
}

// hasLabels reports whether the first rows of a size count from 0, as pandas writes
// them, or from 1 or A, and cannot be read with those as cells.
func hasLabels(text []byte, size int) bool {
	var l Line
	plain := Style{Size: size, Habits: Habits{EmptyBlanks: true}}
	labelled := Style{Size: size, Habits: Habits{EmptyBlanks: true, labelled: true}}
	var labels []string
	needed := false
	for _, raw := range lines.All(text) {
		label, _ := cutLabel(raw)
		if len(label) == 0 {
			continue
		}
		labelled.Lex(&l, raw)
		if l.Kind != Row {
			continue
		}
		plain.Lex(&l, raw)
		labels = append(labels, strings.ToUpper(string(label)))
		needed = needed || l.Kind != Row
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

// lenient returns a style like s in which anything may be a blank.
func (s *Style) lenient() *Style {
	lenient := *s
	lenient.ruleBlanks, lenient.EmptyBlanks = ruleMarks, true
	return &lenient
}

// learn finds how blanks are written, and reports whether there are rows enough
// for most of a grid.
func (s *Style) learn(text []byte) bool {
	var l Line
	probe := s.lenient()
	rows, numbered, tenths := 0, 0, 0
	for _, raw := range lines.All(text) {
		probe.Lex(&l, raw)
		if !l.Kind.IsRow() {
			continue
		}
		rows++
		if l.IsSpacer() && (rows == s.Size+1 || rows == 2*s.Size+2) {
			tenths++
		}
		if l.Kind == Row && !l.allBlank() {
			numbered++
			s.learnBlanks(&l, raw)
		}
	}
	if numbered == 0 && rows == s.Size {
		s.blanks = "._-*" // the empty puzzle
	}
	for _, mark := range ruleMarks {
		if strings.ContainsRune(s.blanks, mark) {
			s.ruleBlanks += string(mark)
		}
	}
	hasOnlyOne := tenths == 1 && rows < 2*s.Size+2 && rows != 2*s.Size
	s.Spacers = s.EmptyBlanks && (tenths == 2 || hasOnlyOne)
	return rows > s.Size/2
}

func (s *Style) learnBlanks(l *Line, raw []byte) {
	for c := range l.Len {
		switch token := bytes.Trim(l.Span(c).In(raw), "\"' \t"); {
		case len(token) == 0:
			s.EmptyBlanks = true
		case string(token) == "-1":
			s.minusOnes = true
		case len(token) == 1 && !IsGiven(l.Chars[c]) && !strings.Contains(s.blanks, string(token)):
			s.blanks += string(token)
		}
	}
}
