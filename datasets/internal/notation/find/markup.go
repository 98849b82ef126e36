package find

import (
	"bytes"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// escape deals with a backslash, which starts an escape in a string or a command in TeX.
func (s *scanner) escape(start int) {
	rest := bytes.TrimLeft(s.text[start:], `\`)
	s.at = len(s.text) - len(rest)
	switch {
	case len(rest) == 0:
	case rest[0] == 'n':
		s.at++
		s.character('\n', start)
	case rest[0] == 'r':
		s.at++
		s.character('\r', start)
	case rest[0] == 't' && !bytes.HasPrefix(rest, []byte("text")):
		s.at++
		s.character('\t', start)
	case codePoint(rest) >= 0:
		s.at += len("u0000")
		s.character(codePoint(rest), start)
	case bytes.HasPrefix(rest, []byte("x1b[")) || bytes.HasPrefix(rest, []byte("033[")):
		s.at += len("x1b")
		s.colour()
	case classes[rest[0]] == letter:
		for s.ahead(letter | cross) {
			s.at++
		}
		if bytes.Contains(s.text[start:s.at], []byte("color")) { // its arguments name the colour
			s.skip('[', ']')
			s.skip('{', '}')
		}
	case s.at-start > 1 && rest[0] != '"': // the end of a row in TeX
		s.endLine()
	}
}

// colour passes over what follows the escape character in a terminal's colour.
func (s *scanner) colour() { s.skip('[', 'm') }

// skip passes over a short stretch from one character to another, if that comes next.
func (s *scanner) skip(first, last byte) {
	if rest := s.text[s.at:min(s.at+32, len(s.text))]; len(rest) > 0 && rest[0] == first {
		if end := bytes.IndexByte(rest, last); end > 0 && !bytes.ContainsAny(rest[:end], ">\n") {
			s.at += end + 1
		}
	}
}

// entity deals with an ampersand, which starts an entity or stands between cells in TeX.
func (s *scanner) entity(start int) {
	name, _, closed := bytes.Cut(s.text[s.at:min(s.at+len("#x2502;"), len(s.text))], []byte(";"))
	if !closed || len(name) < 2 || name[0] != '#' && classes[name[0]] != letter {
		s.character('&', start)
		return
	}
	s.at += len(name) + 1
	if string(name) == "#10" || string(name) == "#xA" {
		s.endLine()
	}
}

// maxTag is the size of the longest tag that is passed over as markup.
const maxTag = 256

// tag deals with a '<'. A tag is like a bracket, unless it holds a row or a grid
// in an attribute; then it is text.
func (s *scanner) tag(start int) {
	rest := s.text[s.at:min(s.at+maxTag, len(s.text))]
	end := bytes.IndexAny(rest, "<>")
	if end < 1 || rest[end] != '>' {
		return
	}
	hasName := classes[rest[0]]&(letter|cross) != 0 || rest[0] == '/'
	if !hasName || holdsRow(rest[:end]) {
		return
	}
	tag := rest[:end]
	name, _, _ := bytes.Cut(bytes.Trim(tag, "/"), []byte(" "))
	s.at += end + 1
	switch string(name) {
	case "b", "i", "u", "em", "strong", "span", "font":
		return
	case "br":
		s.endLine()
		return
	}
	_, value, _ := bytes.Cut(tag, []byte(" value="))
	value = bytes.TrimLeft(value, `\"'`)
	switch {
	case tag[0] == '/':
		s.close(start)
	case len(value) > 1 && cells.Run(value) == 1:
		at := cells.Of(s.text, value).Start
		s.open()
		s.push(at, at+1, 1, classes[value[0]])
	default:
		s.open()
	}
}

func holdsRow(tag []byte) bool {
	const row = cells.Usual
	hasSymbols := len(tag) > row*row && count(tag, symbol) >= row
	isSpaced := bytes.Count(tag, []byte(" ")) >= row-1 && bytes.Count(tag, []byte("=")) < 3
	isListed := bytes.Count(tag, []byte(",")) >= row-1
	return len(cells.LongestRun(tag)) >= row || hasSymbols || isSpaced || isListed
}
