package ninelines

import (
	"bytes"
	"slices"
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
	// n counts the cells. A row has twice its size with its solution beside it.
	n int
	// chars has them as from [cells.Token].
	chars [2 * solver.MaxSize]byte
	at    [2 * solver.MaxSize]struct{ start, end uint16 }
	// fields counts the fields of a row with an empty one, and is otherwise 0.
	fields int
	// strays counts what is out of place, and firstStray is the offset of the first.
	strays, firstStray int
}

func (l *line) add(char byte, at cells.Span) {
	if l.n < len(l.chars) {
		l.chars[l.n] = char
		l.at[l.n].start, l.at[l.n].end = uint16(at.Start), uint16(at.End)
	}
	l.n++
}

// addToken adds a cell that has a part of raw to itself.
func (l *line) addToken(raw, token []byte, size int) {
	char, ok := cells.Token(token, size)
	if !ok {
		l.addStray(cells.Of(raw, lines.TrimLeft(token)))
	}
	l.add(char, cells.Of(raw, token))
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
func (l *line) allBlank() bool {
	return !slices.ContainsFunc(l.chars[:min(l.n, len(l.chars))], isGiven)
}

// hasBlank reports whether the first row on a line, of a size, has one.
func (l *line) hasBlank(size int) bool {
	return slices.ContainsFunc(l.chars[:size], func(char byte) bool { return !isGiven(char) })
}

func isGiven(char byte) bool { return cells.Value(char) != 0 }

// isSpacer reports whether a line is nothing but the separators of a row.
func (l *line) isSpacer() bool { return l.kind == row && l.fields > 0 && l.allBlank() }

// lex takes a line apart.
func (s *grids) lex(l *line, raw []byte) {
	*l = line{kind: prose}
	text := lines.Content(raw[lines.Mark(raw):])
	switch {
	case lines.IsComment(text):
		l.kind = comment
	case s.holdsPuzzle(text), s.stacked && s.size <= cells.Usual && cells.HoldsStump(text) && cells.Resembles(cells.LongestRun(text)):
		l.kind = oneLine
	case len(text) <= len("25 x 25 ") && sizeLine().Match(text):
	case len(raw) <= maxRow:
		text, _, _ = bytes.Cut(text, []byte(" #"))
		if s.labelled {
			_, text = cutLabel(text)
		}
		if s.spaceBlanks && l.lexBoxes(raw, text, s.size) {
			return
		}
		*l = line{kind: prose}
		if cells.Word(text) < len(text) && (s.lexFields(l, raw, text) || s.lexNumbers(l, raw, text)) {
			return
		}
		*l = line{kind: prose}
		s.lexCharacters(l, raw, text)
	}
}

// sizeLine matches what may stand above a grid to say its size: "4 4" or "16x16".
var sizeLine = lines.Pattern(`^ *[1-9]\d? *[x× ] *[1-9]\d? *$`)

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
func (s *grids) holdsPuzzle(text []byte) bool {
	if len(text) < cells.Fewest {
		return false
	}
	if run := cells.LongestRun(text); len(run) >= cells.Half {
		return cells.HoldsStump(run) && (cells.Resembles(bytes.Trim(run, "-_*")) || cells.IsGrid(run))
	}
	var g cells.Grid
	form, _ := cells.Detect(&g, text)
	if form == cells.None || g.Len() == s.size || g.Len() == 2*s.size {
		return false
	}
	return g.Clues() > 0 && (len(text) >= cells.Half || form == cells.Compact) && g.IsMeant()
}

// lexNumbers reads a line that has spaces between cells like "12" and "-1", if this is one.
func (s *grids) lexNumbers(l *line, raw, text []byte) bool {
	if s.size == cells.Usual {
		return false
	}
	*l = line{kind: damagedRow}
	isLong := false
	for rest := text; len(rest) > 0; {
		n := cells.Word(rest)
		if n > 0 {
			l.addToken(raw, rest[:n], s.size)
			rest, isLong = rest[n:], isLong || n > 1
			continue
		}
		r, size := utf8.DecodeRune(rest)
		if !isBorder(r) && lines.Space(rest) == 0 {
			return false
		}
		rest = rest[size:]
	}
	if l.strays == 0 && (l.n == s.size || l.n == 2*s.size) {
		l.kind = row
	}
	return isLong && s.isAboutRow(l.n) && l.strays <= min(1, s.size/cells.Usual)
}

// isAboutRow reports whether so many cells may be a damaged row.
func (s *grids) isAboutRow(n int) bool { return max(s.size-2, 3) <= n && n <= 2*s.size+2 }

// lexFields reads a line that has a field for each cell, if this is one.
func (s *grids) lexFields(l *line, raw, text []byte) bool {
	sep := byte(0)
	for _, c := range []byte("|\t;,") {
		least := s.size * 2 / 3
		if c == '|' {
			least = max(least, 5) // more than stand between boxes
		}
		if bytes.Count(text, []byte{c}) >= least {
			sep = c
		}
	}
	if sep == 0 {
		return false
	}
	filled, hasEmpty := l.addFields(raw, stripFrame(text, sep, s.size), sep, s.size)
	if hasEmpty {
		l.fields = l.n
	}
	switch {
	case filled == 0 && (!s.emptyBlanks || l.n < s.size):
		l.kind = empty
	case l.strays == 1 && filled == 1 && len(lines.Trim(l.span(0).In(raw))) > 2:
		// A title, which a spreadsheet has padded with separators.
	case l.strays > 1 || l.strays > 0 && sep == '|' || filled > s.size && hasEmpty && !s.emptyBlanks:
		return false
	case l.strays > 0 || l.n < s.size || filled > s.size:
		l.kind = damagedRow
	case l.allBlank() && !s.mayBeBlankRow(text):
		l.kind = rule
	default:
		l.kind, l.n = row, s.size
	}
	return true
}

// addFields returns the number of fields up to the last that is not empty, and
// whether any is empty.
func (l *line) addFields(raw, text []byte, sep byte, size int) (filled int, hasEmpty bool) {
	for more := true; more; {
		var field []byte
		field, text, more = bytes.Cut(text, []byte{sep})
		l.addToken(raw, field, size)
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
func stripFrame(text []byte, sep byte, size int) []byte {
	trimmed := lines.Trim(text)
	switch {
	case len(trimmed) == 0:
	case sep == '|' && trimmed[0] == '|' && trimmed[len(trimmed)-1] == '|' && bytes.Count(trimmed, []byte("|")) >= size:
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
		if run := cells.RunOf(rest, s.size); run > 0 {
			for i := range run {
				l.add(rest[i], cells.Span{Start: start + i, End: start + i + 1})
			}
			even, group, rest = even && (group == 0 || run == group), run, rest[run:]
			continue
		}
		r, size := utf8.DecodeRune(rest)
		if s.size > cells.Usual {
			size = max(size, cells.Word(rest)) // none of its letters is a cell
		}
		if !isBorder(r) && lines.Space(rest) == 0 {
			l.addStray(cells.Span{Start: start})
			if unicode.IsLetter(r) && r != 'o' { // which some draw corners with
				letters++
			}
		}
		rest = rest[size:]
	}
	whole := l.strays == 0 && even && (l.n == s.size || l.n == 2*s.size) && group <= s.size
	switch numbered := bytes.IndexByte(text, '0') >= 0 || !l.allBlank(); {
	case whole && (numbered || s.mayBeBlankRow(text)):
		l.kind = row
	case len(bytes.Trim(lines.Trim(text), `,;"`)) == 0:
		l.kind = empty
	case !numbered && letters == 0 && (l.n == 0 || bytes.ContainsAny(text, "-_*=+")):
		l.kind = rule
	case s.isAboutRow(l.n) && l.strays <= 2, l.n+l.strays == s.size && l.n > 0 && letters == 0:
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
