package find

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/frame"
)

// A class is a set of kinds of character. Those that can be a blank also tell
// how a grid writes its blanks.
type class uint16

const (
	dot class = 1 << iota
	underscore
	cross
	empty  // nothing between two separators, quotes or tags, or a space in a box
	symbol // one of [symbols]
	dash
	star
	zero
	named // null, None, NaN or -1
	given
	letter

	// marks are punctuation, unless the grid writes its blanks so.
	marks = dot | underscore | cross | empty | symbol | dash | star
)

var classes = func() (table [256]class) {
	for c := 'a'; c <= 'z'; c++ {
		table[c], table[c-'a'+'A'] = letter, letter
	}
	for c := '1'; c <= '9'; c++ {
		table[c] = given
	}
	table['0'] = zero
	table['.'] = dot
	table['_'] = underscore
	table['-'] = dash
	table['*'] = star
	table['x'], table['X'] = cross, cross
	return table
}()

// A token is a run of characters that can be cells.
type token struct {
	start, end int32
	size       int32 // in characters
	class      class
}

// maxPiece bounds the size of a token, and the tokens of a piece. Far fewer make a grid.
const maxPiece = 1024

type scanner struct {
	text []byte
	at   int
	// size is that of the grids that are sought, and total the number of their cells.
	size, total int

	// tokens make the piece so far, and held is their classes.
	tokens []token
	held   class
	ruled  bool // it has a '+', as only a rule has
	// enclosed counts the characters of tokens since the last opening bracket
	// or tag, before which the piece had opened tokens.
	enclosed, opened int
	quoted           int // how many it had at the last quote
	aside            int // how many it had at a '(' that is still open
	// inBracket says that the last bracket was an opening one.
	inBracket bool
	// afterWord says that the piece follows a word, and afterOne is as in a [row].
	afterWord, afterOne bool
	// last is what came last, spaces aside: a separator, an opening or a
	// closing bracket, a line end, or 0. It ended at lastEnd.
	last    byte
	lastEnd int
	barEnd  int // the offset after the last bar
	// fields has what stands before each bar of the piece.
	fields []cells.Span

	cells     []cell // those of the piece
	gap       gap    // since the last row
	run       run
	frame     *frame.Run
	list      list
	looseRows int
	onPart    func(Part) // nil unless those are sought

	// kept has the cells of the rows. The others are scratch.
	kept, joined []cell
	trial        cells.Grid
	places       cells.Map

	found []Grid
	taken int
}

// step deals with one token, word or other character.
func (s *scanner) step() {
	text, start := s.text, s.at
	var held class
	end := start
	for ; end < len(text) && classes[text[end]] != 0; end++ {
		held |= classes[text[end]]
	}
	size := end - start
	if end < len(text) && mayBeSymbol(text[end]) && held&letter == 0 {
		for ; end < len(text); size++ {
			c, n := classAt(text[end:])
			if c&^letter == 0 { // beside a letter, a symbol is punctuation
				break
			}
			held, end = held|c, end+n
		}
	}
	if end > start {
		s.at = end
		s.word(start, size, held)
		return
	}
	s.at++
	switch c := text[start]; c {
	case ' ':
	case '\\':
		s.escape(start)
	case '<':
		s.tag(start)
	case '&':
		s.entity(start)
	case '"', '\'':
		s.quote(c)
	case ':', '=':
		// One that has a space on both sides, or none, may stand between cells.
		if c == '=' || start > 0 && text[start-1] != ' ' && !s.ahead(given|zero|dot) {
			s.endPiece()
			s.endList()
			s.last = 0
		}
	default:
		r, size := utf8.DecodeRune(text[start:])
		s.at = start + size
		s.character(r, start)
	}
}

// ahead reports whether the next character is of a class.
func (s *scanner) ahead(c class) bool { return s.at < len(s.text) && classes[s.text[s.at]]&c != 0 }

// word deals with so many letters, digits and marks from start on.
func (s *scanner) word(start, size int, held class) {
	word := s.text[start:s.at]
	if held&(letter|dash) != 0 && len(word) <= len("None.") {
		if name := bytes.TrimSuffix(word, []byte(".")); cells.IsNamedBlank(name) {
			s.push(start, start+len(name), 1, named)
			return
		}
	}
	if held&letter == 0 || s.areSymbols(word) {
		held = s.asCell(held)
	}
	switch {
	case held&letter != 0 && held&dot != 0 && held&given != 0 && s.splitAtStop(start):
	case held&letter != 0:
		s.prose(word)
		isAboutGrid := s.total/2 <= len(word) && len(word) < 2*s.total
		if held&given != 0 && isAboutGrid && cells.Resembles(word) {
			s.endRun()
			s.add(int32(start), int32(s.at), cells.Fault(word))
		}
	case size > maxPiece:
		s.prose(nil)
	case size >= max(s.size, cells.Usual): // a row or a grid, or nothing
		s.endPiece()
		s.push(start, s.at, size, held)
		s.endPiece()
	default:
		s.push(start, s.at, size, held)
	}
}

// areSymbols reports whether a word with letters is cells of a large grid: one, a box,
// a row or more. A box of small letters, such as "face", is that only beside another.
func (s *scanner) areSymbols(word []byte) bool {
	if s.size <= cells.Usual || cells.RunOf(word, s.size) < len(word) {
		return false
	}
	if len(word) == 1 || len(word) >= s.size-2 {
		return true
	}
	shape, n := cells.ShapeOf(s.size), len(s.tokens)
	isBox := len(word) == shape.BoxColumns() || len(word) == shape.BoxRows()
	startsRow := s.last == '|' || s.last == '\n' && len(s.run.rows) > 0
	follows := n > 0 && int(s.tokens[n-1].size) == len(word)
	isLikeWord := cells.IsProse(word) && count(word, letter) == len(word)
	return isBox && (!isLikeWord || follows || startsRow)
}

func (s *scanner) push(start, end, size int, held class) {
	if len(s.tokens) < maxPiece {
		s.tokens = append(s.tokens, token{int32(start), int32(end), int32(size), held})
	}
	s.held, s.last = s.held|held, 0
	if held&^marks != 0 || size == 1 {
		s.enclosed += size
	}
}

func (s *scanner) prose(word []byte) {
	if len(s.tokens) > maxAside {
		s.dropSentenceStart()
	}
	s.endPiece()
	s.endList()
	s.gap.addWord(word)
	s.last, s.afterWord = 0, true
}

// character deals with one that is in no word, and that started at an offset.
func (s *scanner) character(r rune, start int) {
	switch r {
	case '\n':
		s.endLine()
	case '\r':
		rest := s.text[s.at:]
		if !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte(`\n`)) {
			s.endLine()
		}
	case ',', ';', '\t', '&':
		if s.last == byte(r) || s.last == '\n' || s.last == '[' {
			s.pushEmpty(s.lastEnd, start)
		}
		s.last, s.lastEnd = byte(r), s.at
	case '|', '│', '┃', '║':
		s.bar(start)
	case '(':
		s.open()
		s.aside = len(s.tokens)
	case '[', '{':
		s.open()
	case '\x1b':
		s.colour()
	case ']', ')', '}':
		s.close(start)
	case '+':
		s.ruled = true
	default:
		if r >= utf8.RuneSelf && unicode.IsLetter(r) {
			if s.last != 'a' {
				s.prose(nil)
			}
			s.last = 'a'
		}
	}
}
