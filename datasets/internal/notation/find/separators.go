package find

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// pushEmpty adds the blank that an empty field may be. Its place is where a
// digit would be written.
func (s *scanner) pushEmpty(start, end int) {
	if len(bytes.TrimLeft(s.text[start:end], " ")) > 0 {
		start = end // after whatever markup it has
	} else if end > start {
		start = (start + end) / 2
		end = start + 1
	}
	s.push(start, end, 1, empty)
}

// endField adds the last cell of a row, if that is an empty field.
func (s *scanner) endField(end int) {
	afterSeparator := strings.IndexByte(",;\t&", s.last) >= 0
	if afterSeparator && (len(s.tokens) == s.size-1 || len(s.tokens) == s.size && s.startsWithIndex()) {
		s.pushEmpty(s.lastEnd, min(end, s.lastEnd))
	}
}

// startsWithIndex reports whether the piece starts with the next number of an index, as
// pandas writes it below the numbers of the columns: "0,,,1,6,5,,2,,".
func (s *scanner) startsWithIndex() bool {
	first, n := s.tokens[0], len(s.run.rows)
	if n == 0 || first.size != 1 || first.class&(given|zero) == 0 || s.held&empty == 0 {
		return false
	}
	index, above := int(cells.Value(s.text[first.start])), &s.run.rows[n-1]
	if above.label == noLabel {
		return index <= 1 && above.hasGiven && above.isHeading()
	}
	return !above.damaged && index == above.label+1
}

func (s *scanner) endLine() {
	if n := len(s.tokens); s.inBracket && s.size > cells.Usual && s.size/2 < n && n < s.size {
		return // NumPy wraps a long row
	}
	s.endField(s.at)
	s.endPiece()
	s.gap.width++
	s.gap.newLine, s.last, s.lastEnd = true, '\n', s.at
}

func (s *scanner) bar(start int) {
	if s.last == '|' && start > s.barEnd {
		s.pushEmpty(s.barEnd, start)
	}
	field := cells.Span{Start: s.barEnd, End: start}
	if len(s.fields) == 0 {
		field.Start = len(bytes.TrimRight(s.text[:start], inBox))
	}
	if len(s.fields) < maxPiece {
		s.fields = append(s.fields, field)
	}
	s.last, s.lastEnd, s.barEnd = '|', s.at, s.at
}

// inBox is what belongs to a box that has no outer bar.
const inBox = " 0123456789"

// readBoxes is [scanner.read] for a row whose blanks are spaces between bars. It reports
// whether the piece is one.
func (s *scanner) readBoxes() bool {
	if len(s.fields) == 0 || s.held&^(given|zero|empty) != 0 || s.size > cells.Usual {
		return false
	}
	end := len(s.text) - len(bytes.TrimLeft(s.text[s.barEnd:], inBox))
	s.fields = append(s.fields, cells.Span{Start: s.barEnd, End: end})
	s.places = s.places[:0].AddBoxes(s.text, s.fields, s.size)
	isBlank := func(at cells.Span) bool { return s.text[at.Start] == ' ' }
	if !slices.ContainsFunc(s.places, isBlank) {
		return false
	}
	s.cells = s.cells[:0]
	if label := s.tokens[0]; int(label.end) <= s.places[0].Start && label.class&marks == 0 {
		s.addCell(label.start, label.end, label.class)
	}
	for _, at := range s.places {
		s.addCell(int32(at.Start), int32(at.End), cmp.Or(classes[s.text[at.Start]], empty))
	}
	return true
}

// quote ends a piece that is a row or more, or adds the blank that "" or " " may be.
func (s *scanner) quote(c byte) {
	if len(s.tokens)-s.quoted >= s.size {
		s.endPiece()
		s.gap.width++
	}
	s.quoted = len(s.tokens)
	rest := bytes.TrimPrefix(s.text[s.at:], []byte(" "))
	end := len(s.text) - len(rest)
	rest = bytes.TrimPrefix(rest, []byte(`\`))
	if s.last != 0 && len(rest) > 0 && rest[0] == c {
		s.push(s.at, end, 1, empty)
		s.at = len(s.text) - len(rest) + 1
	}
}

func (s *scanner) open() {
	if s.last == '\t' && s.held == empty {
		s.tokens, s.held = s.tokens[:0], 0
	}
	s.enclosed, s.opened = 0, len(s.tokens)
	s.last, s.lastEnd, s.inBracket = '[', s.at, true
}

// close ends the piece at a closing bracket or tag, unless that is around only a
// cell or a box.
func (s *scanner) close(start int) {
	if s.last == '[' {
		s.pushEmpty(s.lastEnd, start)
	}
	s.endField(start)
	if s.enclosed > 3 && s.opened > 0 { // what stands before the bracket is no part of it
		s.tokens = append(s.tokens[:0], s.tokens[min(s.opened, len(s.tokens)):]...)
	}
	if s.enclosed > 3 || s.last == ']' || len(s.tokens) == 0 {
		s.endPiece()
		s.closeList()
		s.gap.width++
	}
	s.last = ']'
	s.opened = 0
	s.aside = 0
	s.inBracket = false
}
