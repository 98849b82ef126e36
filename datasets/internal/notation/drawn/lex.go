package drawn

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// Lex takes a line apart.
func (s *Style) Lex(l *Line, raw []byte) {
	l.reset(Prose)
	text := lines.Content(raw[lines.Mark(raw):])
	run := cells.LongestRun(text)
	switch {
	case lines.IsComment(text):
		l.Kind = Comment
		return
	case s.isPuzzle(run):
		l.Kind, l.Len = OneLine, len(run)
		return
	case len(text) <= len("25 x 25") && bytes.ContainsAny(text, "x× ") && sizeLine().Match(text):
		return
	case len(raw) <= MaxLine:
		s.lexRow(l, raw, text)
	}
	if l.Kind != Row && len(run) < cells.Half && s.isShortOrSpreadPuzzle(text) {
		l.reset(OneLine)
	}
}

func (s *Style) lexRow(l *Line, raw, text []byte) {
	text, _, _ = bytes.Cut(text, []byte(" #"))
	if s.labelled {
		_, text = cutLabel(text)
	}
	if s.spaceBlanks && l.lexBoxes(raw, text, s.Size) {
		return
	}
	l.reset(Prose)
	if cells.Word(text) < len(text) && (s.lexFields(l, raw, text) || s.lexNumbers(l, raw, text)) {
		return
	}
	l.reset(Prose)
	s.lexCharacters(l, raw, text)
}

// isPuzzle reports whether the longest run of cells on a line is a puzzle, sound or damaged.
// Where solutions stand below their puzzles, less of one will do.
func (s *Style) isPuzzle(run []byte) bool {
	if len(run) < cells.Half/2 || !cells.HoldsStump(run) {
		return false
	}
	if s.Stacked && s.Size <= cells.Usual && cells.Resembles(run) {
		return true
	}
	return len(run) >= cells.Half && (cells.IsGrid(run) || cells.Resembles(bytes.Trim(run, "-_*")))
}

// isShortOrSpreadPuzzle reports whether a line without a long run of cells is a puzzle.
func (s *Style) isShortOrSpreadPuzzle(text []byte) bool {
	if len(text) < cells.Fewest {
		return false
	}
	var g cells.Grid
	form, _ := cells.Detect(&g, text)
	if form == cells.None || g.Len() == s.Size || g.Len() == 2*s.Size {
		return false
	}
	return g.Clues() > 0 && (len(text) >= cells.Half || form == cells.Compact) && g.IsMeant()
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

// lexNumbers reads a line that has spaces between cells like "12" and "-1", if this is one.
func (s *Style) lexNumbers(l *Line, raw, text []byte) bool {
	if !cells.HasLongWord(text) {
		return false
	}
	l.reset(DamagedRow)
	for rest := text; len(rest) > 0; {
		n := cells.Word(rest)
		if n > 0 && bytes.HasPrefix(rest[n-1:], []byte("e+")) { // as NumPy saves numbers
			n += 1 + cells.Word(rest[n+1:])
		}
		if n > 0 {
			l.addToken(raw, rest[:n], s.Size)
			rest = rest[n:]
			continue
		}
		r, size := utf8.DecodeRune(rest)
		if !isBorder(r) && lines.Space(rest) == 0 {
			return false
		}
		rest = rest[size:]
	}
	if l.strays == 0 && (l.Len == s.Size || l.Len == 2*s.Size) {
		l.Kind = Row
	}
	mayHaveTypo := s.Size > cells.Usual && l.strays == 1 // in a smaller row it may be a box: "12"
	return s.isAboutRow(l.Len) && (l.strays == 0 || mayHaveTypo)
}

// isAboutRow reports whether so many cells may be a damaged row.
func (s *Style) isAboutRow(n int) bool { return max(s.Size-2, 3) <= n && n <= 2*s.Size+2 }

// lexFields reads a line that has a field for each cell, if this is one.
func (s *Style) lexFields(l *Line, raw, text []byte) bool {
	sep := byte(0)
	for _, c := range []byte("|\t;,") {
		least := s.Size * 2 / 3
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
	filled, hasEmpty := l.addFields(raw, stripFrame(text, sep, s.Size), sep, s.Size)
	if hasEmpty {
		l.Fields = l.Len
	}
	switch {
	case filled == 0 && (!s.EmptyBlanks || l.Len < s.Size):
		l.Kind = Empty
	case l.strays == 1 && filled == 1 && len(lines.Trim(l.Span(0).In(raw))) > 2:
		// A title, which a spreadsheet has padded with separators.
	case l.strays > 1, l.strays > 0 && sep == '|':
		return false
	case filled > s.Size && hasEmpty && !s.EmptyBlanks:
		return false
	case l.strays > 0 || l.Len < s.Size || filled > s.Size:
		l.Kind = DamagedRow
	case l.allBlank() && !s.mayBeBlankRow(text):
		l.Kind = Rule
	default:
		l.Kind, l.Len = Row, s.Size
	}
	return true
}

// addFields returns the number of fields up to the last that is not empty, and
// whether any is empty.
func (l *Line) addFields(raw, text []byte, sep byte, size int) (filled int, hasEmpty bool) {
	for more := true; more; {
		var field []byte
		field, text, more = bytes.Cut(text, []byte{sep})
		l.addToken(raw, field, size)
		if cells.IsEmptyField(field) {
			hasEmpty = true
		} else {
			filled = l.Len
		}
	}
	return filled, hasEmpty
}

// stripFrame removes what stands around the fields: the brackets of a list in
// a program, or the outer bars of a table.
func stripFrame(text []byte, sep byte, size int) []byte {
	trimmed := lines.Trim(text)
	if len(trimmed) == 0 {
		return text
	}
	last := len(trimmed) - 1
	hasBars := sep == '|' && trimmed[0] == '|' && trimmed[last] == '|'
	if hasBars && bytes.Count(trimmed, []byte("|")) >= size {
		return trimmed[1:last]
	}
	if strings.IndexByte("[{(", trimmed[0]) < 0 {
		return text
	}
	end := bytes.IndexAny(trimmed, "]})")
	if end < 0 || len(bytes.Trim(trimmed[end:], "]}),; ")) > 0 {
		return text
	}
	return trimmed[bytes.LastIndexAny(trimmed[:end], "[{(")+1 : end]
}

// lexCharacters reads a line that has a character for each cell.
func (s *Style) lexCharacters(l *Line, raw, text []byte) {
	letters, group, even := 0, 0, true
	for rest := text; len(rest) > 0; {
		start := cells.Of(raw, rest).Start
		if run := cells.RunOf(rest, s.Size); run > 0 {
			for i := range run {
				l.add(rest[i], cells.Span{Start: start + i, End: start + i + 1})
			}
			even, group, rest = even && (group == 0 || run == group), run, rest[run:]
			continue
		}
		r, size := utf8.DecodeRune(rest)
		if s.Size > cells.Usual {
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
	hasRowLength := l.Len == s.Size || l.Len == 2*s.Size
	whole := hasRowLength && l.strays == 0 && even && group <= s.Size
	switch numbered := bytes.IndexByte(text, '0') >= 0 || !l.allBlank(); {
	case whole && (numbered || s.mayBeBlankRow(text)):
		l.Kind = Row
	case len(bytes.Trim(lines.Trim(text), `,;"`)) == 0:
		l.Kind = Empty
	case !numbered && letters == 0 && (l.Len == 0 || bytes.ContainsAny(text, "-_*=+")):
		l.Kind = Rule
	case s.isAboutRow(l.Len) && l.strays <= 2, l.Len+l.strays == s.Size && l.Len > 0 && letters == 0:
		l.Kind = DamagedRow
	}
}

// isBorder reports whether r may be drawn between the cells of a row.
func isBorder(r rune) bool {
	return strings.ContainsRune(`|!:,;[]{}()"'`, r) || '\u2500' <= r && r <= '\u257F'
}

// mayBeBlankRow tells a row without givens from a rule: dashes, underscores
// and stars are cells only in a file that writes its blanks so.
func (s *Style) mayBeBlankRow(text []byte) bool {
	return !bytes.ContainsFunc(text, func(r rune) bool {
		return strings.ContainsRune(ruleMarks, r) && !strings.ContainsRune(s.ruleBlanks, r)
	})
}
