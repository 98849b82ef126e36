package find

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

type cell struct {
	start, end int32
	// char is as from [cells.Token], and digit its usual value.
	char, digit uint8
	blank       class // 0 for a given
}

// blankOrder lists what a piece may write for blanks, the likeliest first. Dashes
// and stars come after none at all, since they are more often bullets and emphasis.
var blankOrder = [...]class{dot, underscore, cross, empty, symbol, 0, dash, star}

// endPiece makes what it can of the tokens so far.
func (s *scanner) endPiece() {
	if s.afterWord && len(s.tokens) > maxAside {
		s.dropSentenceEnd()
	}
	if len(s.tokens) > 0 {
		s.placePiece()
	}
	s.afterWord, s.afterOne, s.aside = false, false, 0
	s.tokens = s.tokens[:0]
	s.fields = s.fields[:0]
	s.held = 0
	s.ruled = false
	s.enclosed = 0
	s.opened = 0
	s.quoted = 0
}

func (s *scanner) placePiece() {
	if s.ruled && s.held&^marks == 0 {
		return
	}
	shortRow, longRow := (2*s.size+2)/3, s.size+s.size/2 // the bounds of a damaged one
	likeliest := s.held & (dot | underscore | cross | empty | symbol)
	if s.held&^marks != 0 && len(s.tokens) < shortRow {
		likeliest &^= empty // tabs only indent a cell
		if s.tokens[0].size == 1 {
			likeliest &^= symbol // its bullet
		}
	}
	likeliest &= -likeliest
	if len(s.list.cells) > 0 && s.completesList(s.read(likeliest)) {
		return
	}
	// Bars show where the cells are, whatever marks stand outside them.
	hasBarsAroundCells := len(s.fields) == s.size+1 && s.held&empty != 0
	if hasBarsAroundCells && s.takeWhole(s.read(empty)) || s.readBoxes() && s.takeWhole(1) {
		return
	}
	isRun := func(t token) bool { return int(t.size) >= min(3, s.size/3) }
	mayBeRow := len(s.tokens) >= s.size || slices.ContainsFunc(s.tokens, isRun)
	// Without its blanks, the row of a large grid might pass for that of a small one.
	hasBlanks := s.isSmall() &&
		count(s.text[s.tokens[0].start:s.tokens[len(s.tokens)-1].end], likeliest) > 1
	for _, blank := range blankOrder {
		mayBeBlank := s.held&blank == blank && (blank == likeliest || !hasBlanks)
		if mayBeRow && mayBeBlank && s.takeWhole(s.read(blank)) {
			return
		}
	}
	if s.held&^marks == 0 && len(s.tokens) > 1 || s.held&^(dash|star) == 0 {
		return // a rule
	}
	group := s.read(likeliest)
	hasBothBlanks := group == 0 && len(s.tokens) == 1 && s.held&symbol != 0 && s.held&given != 0
	switch n := len(s.cells); {
	case hasBothBlanks && n >= s.total/2:
		s.endList()
		s.endRun()
		t := s.tokens[0]
		s.add(t.start, t.end, cells.Fault(s.text[t.start:t.end]))
	case n <= s.size/3 || n > longRow:
		if n > longRow && s.held&^marks != 0 {
			s.endRun()
		}
		s.addToList(group)
	case n < shortRow || s.held&^marks == 0:
		s.endList()
		s.gap.addWord(nil)
	default:
		s.endList()
		s.addRow(&row{start: s.cells[0].start, end: s.cells[n-1].end, count: n, damaged: true})
	}
}

// read puts the piece's cells into s.cells, given the mark for blanks. It returns
// how many stand together, or 0 if that varies, so that a "10" is never two cells.
// A lone first cell may be a label, and does not count.
func (s *scanner) read(blank class) (group int) {
	s.cells = s.cells[:0]
	wanted := given | zero | named | blank
	note := func(size int) {
		switch {
		case size == 0 || group == size:
		case group == 0 || group == 1 && len(s.cells) == size+1:
			group = size
		default:
			group = -1
		}
	}
	for i, t := range s.tokens {
		text := s.text[t.start:t.end]
		switch {
		case t.class&wanted == 0:
		case t.class&(named|empty) != 0:
			s.cells = append(s.cells, cell{t.start, t.end, '.', 0, t.class})
			note(1)
		case t.size == 1:
			s.addCell(t.start, t.end, t.class)
			note(1)
		case s.isNumber(i):
			s.addCell(t.start, t.start+int32(len(bytes.TrimSuffix(text, []byte(".")))), given)
			note(1)
		case t.size == 2 && text[len(text)-1] == '.' && !s.isInPairs():
			// "5." is a number, a label or a sentence's end.
			c, n := classAt(text)
			s.addCell(t.start, t.start+int32(n), s.asCell(c))
			note(1)
		default:
			endsInDot := text[len(text)-1] == '.' && i == len(s.tokens)-1
			if endsInDot && (blank != dot || s.endsSentence(int(t.size))) {
				text = text[:len(text)-1]
			}
			size := 0
			for at := t.start; len(text) > 0; {
				c, n := classes[text[0]], 1
				if c == 0 {
					c, n = classAt(text)
				}
				c, text, at = s.asCell(c), text[n:], at+int32(n)
				if c&wanted != 0 {
					s.addCell(at-int32(n), at, c)
					size++
					continue
				}
				note(size)
				if c == dot && size > 0 && len(text) > 0 && text[0] != '.' { // a decimal point
					group = -1
				}
				size = 0
			}
			note(size)
		}
	}
	return max(group, 0)
}

// endsSentence reports whether a token of a size is a grid, or its last row, and a full stop.
func (s *scanner) endsSentence(size int) bool {
	return size == s.total+1 || size == s.size+1 && len(s.run.rows)%s.size == s.size-1
}

// isInPairs reports whether the piece is a row of a 4×4, box by box: "1. .4".
func (s *scanner) isInPairs() bool {
	isNoPair := func(t token) bool { return t.size != 2 }
	return len(s.tokens)*2 == s.size && !slices.ContainsFunc(s.tokens, isNoPair)
}

// isNumber reports whether token i is one cell of several characters: "12" or "5.0".
func (s *scanner) isNumber(i int) bool {
	t, last := s.tokens[i], s.tokens[len(s.tokens)-1]
	text := s.text[t.start:t.end]
	if _, ok := cells.Token(text, s.size); !ok {
		return false
	}
	if len(bytes.TrimSuffix(text, []byte("."))) == 2 && text[1] != '.' {
		return len(text) == 2 || t == last && s.tokens[0].size < 3 // or else a box, as in "12."
	}
	// So may "1.0" be, where 0 is a symbol.
	isBox := s.size > cells.Usual && !bytes.HasSuffix(s.text[last.start:last.end], []byte(".0"))
	return len(text) > 2 && !isBox && len(text) != s.size
}

// asCell returns the classes that some characters have in a word that is cells. In the
// largest grids X may be a symbol.
func (s *scanner) asCell(c class) class {
	symbols := letter
	if s.size == solver.MaxSize {
		symbols |= cross
	}
	if c&symbols != 0 {
		return c&^symbols | given
	}
	return c
}

func (s *scanner) addCell(start, end int32, kind class) {
	char, blank := byte('.'), kind
	if kind&(given|zero) != 0 {
		char, _ = cells.Token(s.text[start:end], s.size)
		blank = 0
	}
	if char == '0' && s.size <= cells.Usual { // in a larger grid it may be a symbol
		blank = zero
	}
	// Built in place, since copying it whole from the stack stalls on the narrow stores.
	s.cells = append(s.cells, cell{})
	c := &s.cells[len(s.cells)-1]
	c.start, c.end = start, end
	c.char, c.digit, c.blank = char, cells.Value(char), blank
}

// blanksOf returns how cells write their blanks, and whether all do so alike.
func blanksOf(list []cell) (blank class, alike bool) {
	for _, c := range list {
		blank |= c.blank
	}
	return blank, blank&(blank-1) == 0
}

// takeWhole takes the cells if they are a grid or a row.
func (s *scanner) takeWhole(group int) bool {
	list, label, size := s.cells, noLabel, s.size
	var right []cell
	hasCorner := false
	if n := len(list) - size; (n == size || n == size+1) && s.run.pairs(list[n-size:n], list[n:]) {
		list, right = list[:n], list[n:]
	}
	if group < size && s.hasLabel(list) {
		first := list[0]
		list, label = list[1:size+1], int(first.digit)
		if first.blank&(dash|star|empty) != 0 {
			label = noLabel // a bullet, or the corner of a table
			hasCorner = first.blank == empty
		} else if first.blank&^zero != 0 || !s.run.expects(label) {
			return false
		}
	}
	if group == 0 || len(list) != size && len(list) != s.total || len(list)%group != 0 {
		return false
	}
	blank, alike := blanksOf(list)
	hasGiven := slices.ContainsFunc(list, func(c cell) bool { return c.digit > 0 })
	if !alike || len(list) > size && !hasGiven && blank&(zero|dot|named) == 0 {
		return false
	}
	s.endList()
	switch {
	case len(list) > size:
		s.takeList(list)
	case !s.putBeside(list):
		s.addRow(&row{
			cells: s.keepCells(list), right: s.keepCells(right),
			start: list[0].start, end: list[size-1].end, count: size, group: group,
			label: label, blank: blank, hasGiven: hasGiven, hasCorner: hasCorner, afterOne: s.afterOne,
		})
	}
	return true
}

// hasLabel reports whether cells are one more than a row, or have that one at both ends.
func (s *scanner) hasLabel(list []cell) bool {
	if len(list) == s.size+2 {
		return list[0].digit == list[s.size+1].digit && list[0].blank&marks == 0
	}
	return len(list) == s.size+1
}

// keepCells returns a copy that lasts as long as the scanner.
func (s *scanner) keepCells(list []cell) []cell {
	s.kept = append(s.kept, list...)
	return s.kept[len(s.kept)-len(list):]
}
