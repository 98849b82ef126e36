package find

import (
	"bytes"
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
	if len(s.tokens) == s.size-1 && afterSeparator {
		s.pushEmpty(s.lastEnd, min(end, s.lastEnd))
	}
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
	field := s.text[s.barEnd:start]
	if s.last == '|' && len(field) > 0 {
		s.pushEmpty(s.barEnd, start)
	}
	if step := s.stepOfBox(field); step > 0 && s.barEnd > 0 && isBox(field, step) {
		inBox := func(t token) bool { return int(t.start) >= s.barEnd && t.class == given }
		for n := len(s.tokens); n > 0 && inBox(s.tokens[n-1]); n-- {
			s.tokens = s.tokens[:n-1]
		}
		for at := s.barEnd + step - 1; at < start; at += step {
			s.push(at, at+1, 1, max(classes[s.text[at]], space))
		}
	}
	s.last, s.lastEnd, s.barEnd = '|', s.at, s.at
}

// stepOfBox returns 1 for a field as wide as "534", 2 for one like " 5 3 4 ", or else 0.
func (s *scanner) stepOfBox(field []byte) int {
	switch width := cells.ShapeOf(s.size).BoxColumns(); {
	case s.size > cells.Usual:
	case len(field) == width:
		return 1
	case len(field) == 2*width+1:
		return 2
	}
	return 0
}

// isBox reports whether a field has cells, a step apart, that are each a
// given or a space.
func isBox(field []byte, step int) bool {
	for i, c := range field {
		if c != ' ' && (i%step != step-1 || classes[c] != given) {
			return false
		}
	}
	return bytes.IndexByte(field, ' ') >= 0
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
