package ninelines

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// A kind is what a line is.
type kind uint8

const (
	empty   kind = iota + 1
	comment      // starts with #
	rule         // drawn between bands or around a grid
	prose        // anything else, such as a title
	row
	damagedRow
	oneLine // a whole puzzle, sound or damaged
)

func (k kind) isRow() bool { return k == row || k == damagedRow }

// maxRow is the length of the longest line that can be part of a grid.
const maxRow = 1024

// A line is a line of a grid file, taken apart.
type line struct {
	kind kind
	// n counts the cells. A row has 9, or 18 with its solution beside it.
	n      int
	digits [18]uint8
	at     [18]struct{ start, end uint16 }
	// fields counts the fields of a row with an empty one, and is otherwise 0.
	fields int
	// strays counts what is out of place, and firstStray is the offset of the first.
	strays, firstStray int
}

func (l *line) add(digit uint8, at cells.Span) {
	if l.n < len(l.digits) {
		l.digits[l.n] = digit
		l.at[l.n].start, l.at[l.n].end = uint16(at.Start), uint16(at.End)
	}
	l.n++
}

// addToken adds a cell that has a part of raw to itself.
func (l *line) addToken(raw, token []byte) {
	digit, ok := cells.Token(token)
	if !ok {
		digit = 0
		l.addStray(cells.Of(raw, lines.TrimLeft(token)))
	}
	l.add(digit, cells.Of(raw, token))
}

func (l *line) addStray(at cells.Span) {
	if l.strays++; l.strays == 1 {
		l.firstStray = at.Start
	}
}

func (l *line) span(c int) cells.Span {
	return cells.Span{Start: int(l.at[c].start), End: int(l.at[c].end)}
}

// allBlank reports whether a row has no given.
func (l *line) allBlank() bool { return l.digits == [18]uint8{} }

// isSpacer reports whether a line is nothing but the separators of a row.
func (l *line) isSpacer() bool { return l.kind == row && l.fields > 0 && l.allBlank() }

// lex takes a line apart.
func (s *grids) lex(l *line, raw []byte) {
	*l = line{kind: prose}
	text := lines.Content(raw[lines.Mark(raw):])
	switch {
	case lines.IsComment(text):
		l.kind = comment
	case len(text) >= cells.Half && holdsPuzzle(text), s.stacked && cells.HoldsStump(text) && cells.Resembles(cells.LongestRun(text)):
		l.kind = oneLine
	case len(raw) <= maxRow:
		text, _, _ = bytes.Cut(text, []byte(" #"))
		if s.labelled {
			_, text = cutLabel(text)
		}
		if s.spaceBlanks && l.lexBoxes(raw, text) {
			return
		}
		if *l = (line{kind: prose}); cells.Run(text) == len(text) || !s.lexFields(l, raw, text) {
			*l = line{kind: prose}
			s.lexCharacters(l, raw, text)
		}
	}
}

// labelStart matches a row's number or letter, or the empty field above those.
var labelStart = lines.Pattern(`^(?:\x{FEFF}? *"?(\d+|[A-Ja-j])"?[,;\t |:]|(?:"")?[,;\t])`)

func cutLabel(text []byte) (label, rest []byte) {
	m := labelStart().FindSubmatch(text)
	if m == nil {
		return nil, text
	}
	return m[1], text[len(m[0]):]
}

// holdsPuzzle reports whether a line among grids is a puzzle by itself.
func holdsPuzzle(text []byte) bool {
	if run := cells.LongestRun(text); len(run) >= cells.Half {
		return bytes.ContainsAny(run, "123456789") && cells.Resembles(bytes.Trim(run, "-_*"))
	}
	var g solver.Grid
	form, _ := cells.Read(&g, text)
	return form != cells.None && g.Clues() > 0
}

// lexFields reads a line that has a field for each cell, if this is one.
func (s *grids) lexFields(l *line, raw, text []byte) bool {
	sep := byte(0)
	for _, c := range []byte("|\t;,") {
		if bytes.Count(text, []byte{c}) >= 6 {
			sep = c
		}
	}
	if sep == 0 {
		return false
	}
	filled, hasEmpty := l.addFields(raw, stripFrame(text, sep), sep)
	if hasEmpty {
		l.fields = l.n
	}
	switch {
	case filled == 0 && (!s.emptyBlanks || l.n < 9):
		l.kind = empty
	case l.strays == 1 && filled == 1 && len(lines.Trim(l.span(0).In(raw))) > 2:
		// A title, which a spreadsheet has padded with separators.
	case l.strays > 1 || l.strays > 0 && sep == '|' || filled > 9 && hasEmpty && !s.emptyBlanks:
		return false
	case l.strays > 0 || l.n < 9 || filled > 9:
		l.kind = damagedRow
	case l.allBlank() && !s.mayBeBlankRow(text):
		l.kind = rule
	default:
		l.kind, l.n = row, 9
	}
	return true
}

// addFields returns the number of fields up to the last that is not empty, and
// whether any is empty.
func (l *line) addFields(raw, text []byte, sep byte) (filled int, hasEmpty bool) {
	for more := true; more; {
		var field []byte
		field, text, more = bytes.Cut(text, []byte{sep})
		l.addToken(raw, field)
		if content := lines.Trim(field); len(content) == 0 || string(content) == `""` {
			hasEmpty = true
		} else {
			filled = l.n
		}
	}
	return filled, hasEmpty
}

// stripFrame removes what stands around the fields: the brackets of a list in
// a program, or the outer bars of a table.
func stripFrame(text []byte, sep byte) []byte {
	trimmed := lines.Trim(text)
	switch {
	case len(trimmed) == 0:
	case sep == '|' && trimmed[0] == '|' && trimmed[len(trimmed)-1] == '|' && bytes.Count(trimmed, []byte("|")) >= 9:
		return trimmed[1 : len(trimmed)-1]
	case strings.IndexByte("[{(", trimmed[0]) >= 0:
		if end := bytes.IndexAny(trimmed, "]})"); end >= 0 && len(bytes.Trim(trimmed[end:], "]}),; ")) == 0 {
			return trimmed[bytes.LastIndexAny(trimmed[:end], "[{(")+1 : end]
		}
	}
	return text
}

// lexCharacters reads a line that has a character for each cell.
func (s *grids) lexCharacters(l *line, raw, text []byte) {
	letters, group, even := 0, 0, true
	for rest := text; len(rest) > 0; {
		start := cells.Of(raw, rest).Start
		if run := cells.Run(rest); run > 0 {
			for i := range run {
				digit, _ := cells.Token(rest[i : i+1])
				l.add(digit, cells.Span{Start: start + i, End: start + i + 1})
			}
			even, group, rest = even && (group == 0 || run == group), run, rest[run:]
			continue
		}
		r, size := utf8.DecodeRune(rest)
		if !isBorder(r) && lines.Space(rest) == 0 {
			l.addStray(cells.Span{Start: start})
			if unicode.IsLetter(r) && r != 'o' { // which some draw corners with
				letters++
			}
		}
		rest = rest[size:]
	}
	whole := l.strays == 0 && even && (l.n == 9 || l.n == 18) && group <= 9
	switch numbered := bytes.ContainsAny(text, "0123456789"); {
	case whole && (numbered || s.mayBeBlankRow(text)):
		l.kind = row
	case len(bytes.Trim(lines.Trim(text), `,;"`)) == 0:
		l.kind = empty
	case !numbered && letters == 0 && (l.n == 0 || bytes.ContainsAny(text, "-_*=+")):
		l.kind = rule
	case 7 <= l.n && l.n <= 20 && l.strays <= 2, l.n+l.strays == 9 && l.n > 0 && letters == 0:
		l.kind = damagedRow
	}
}

// isBorder reports whether r may be drawn between the cells of a row.
func isBorder(r rune) bool {
	return strings.ContainsRune(`|!:,;[]{}()"'`, r) || '\u2500' <= r && r <= '\u257F'
}

// mayBeBlankRow tells a row without givens from a rule: dashes, underscores
// and stars are cells only in a file that writes its blanks so.
func (s *grids) mayBeBlankRow(text []byte) bool {
	return !bytes.ContainsFunc(text, func(r rune) bool {
		return strings.ContainsRune(ruleMarks, r) && !strings.ContainsRune(s.ruleBlanks, r)
	})
}
