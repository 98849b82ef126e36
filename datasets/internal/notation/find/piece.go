package find

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

type cell struct {
	start, end int32
	digit      uint8
	blank      class // 0 for a given
}

// blankOrder lists what a piece may write for blanks, the likeliest first. Dashes
// and stars come after none at all, since they are more often bullets and emphasis.
var blankOrder = [...]class{dot, underscore, cross, empty, space, symbol, 0, dash, star}

// endPiece makes what it can of the tokens so far.
func (s *scanner) endPiece() {
	if s.afterWord && len(s.tokens) > maxAside {
		s.dropSentenceEnd()
	}
	if len(s.tokens) > 0 {
		s.placePiece()
	}
	s.afterWord, s.afterOne, s.aside = false, false, 0
	s.tokens, s.held, s.ruled, s.enclosed, s.opened, s.quoted = s.tokens[:0], 0, false, 0, 0, 0
}

func (s *scanner) placePiece() {
	if s.ruled && s.held&^marks == 0 {
		return
	}
	likeliest := s.held & (dot | underscore | cross | empty | symbol)
	if s.held&^marks != 0 && len(s.tokens) < 6 {
		if likeliest &^= empty; s.tokens[0].size == 1 { // tabs only indent a cell, and a symbol is its bullet
			likeliest &^= symbol
		}
	}
	likeliest &= -likeliest
	if len(s.list.cells) > 0 && s.completesList(s.read(likeliest)) {
		return
	}
	mayBeRow := len(s.tokens) >= 9 || slices.ContainsFunc(s.tokens, func(t token) bool { return t.size > 2 })
	for _, blank := range blankOrder {
		if mayBeRow && s.held&blank == blank && s.takeWhole(s.read(blank)) {
			return
		}
	}
	if s.held&^marks == 0 && len(s.tokens) > 1 || s.held&^(dash|star) == 0 {
		return // a rule
	}
	group := s.read(likeliest)
	switch n := len(s.cells); {
	case group == 0 && n >= cells.Half && len(s.tokens) == 1 && s.held&symbol != 0 && s.held&given != 0:
		s.endList()
		s.endRun()
		t := s.tokens[0]
		s.add(t.start, t.end, cells.Fault(s.text[t.start:t.end]))
	case n <= 3 || n > 13:
		if n > 13 && s.held&^marks != 0 {
			s.endRun()
		}
		s.addToList(group)
	case n <= 5 || s.held&^marks == 0:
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
		case t.class&(named|empty|space) != 0:
			s.cells = append(s.cells, cell{t.start, t.end, 0, t.class})
			note(1)
		case t.size == 1:
			s.addCell(t.start, t.end, t.class)
			note(1)
		case t.size == 2 && text[len(text)-1] == '.': // "5." is a number, a label or a sentence's end
			c, n := classAt(text)
			s.addCell(t.start, t.start+int32(n), c)
			note(1)
		case text[1] == '.' && text[2] == '0' && isNumber(text):
			s.addCell(t.start, t.end, classes[text[0]])
			note(1)
		default:
			if text[len(text)-1] == '.' && i == len(s.tokens)-1 && (blank != dot || s.endsSentence(int(t.size))) {
				text = text[:len(text)-1]
			}
			size := 0
			for at := t.start; len(text) > 0; {
				c, n := classes[text[0]], 1
				if c == 0 {
					c, n = classAt(text)
				}
				if text, at = text[n:], at+int32(n); c&wanted != 0 {
					s.addCell(at-int32(n), at, c)
					size++
					continue
				}
				if note(size); c == dot && size > 0 && len(text) > 0 && text[0] != '.' { // a decimal point
					group = -1
				}
				size = 0
			}
			note(size)
		}
	}
	if blank == space {
		return 1 // the bars have placed each cell
	}
	return max(group, 0)
}

// endsSentence reports whether a token of a size is a grid, or its last row, and a full stop.
func (s *scanner) endsSentence(size int) bool {
	return size == solver.NumCells+1 || size == 10 && len(s.run.rows)%9 == 8
}

func isNumber(text []byte) bool {
	_, ok := cells.Token(text)
	return ok
}

func (s *scanner) addCell(start, end int32, kind class) {
	c := cell{start: start, end: end, blank: kind}
	if c.blank == given {
		c.digit, c.blank = s.text[start]-'0', 0
	}
	s.cells = append(s.cells, c)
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
	list, label := s.cells, noLabel
	var right []cell
	if n := len(list) - 9; (n == 9 || n == 10) && s.run.pairs(list[n-9:n], list[n:]) {
		list, right = list[:n], list[n:]
	}
	if n := len(list); n == 10 && group < 9 || n == 11 && group < 9 && list[0].digit == list[10].digit && list[0].blank&marks == 0 {
		if list, label = list[1:10], int(list[0].digit); s.cells[0].blank&(dash|star|empty) != 0 {
			label = noLabel // a bullet, or the corner of a table
		} else if s.cells[0].blank&^zero != 0 || !s.run.expects(label) {
			return false
		}
	}
	if group == 0 || len(list) != 9 && len(list) != solver.NumCells || len(list)%group != 0 {
		return false
	}
	blank, alike := blanksOf(list)
	hasGiven := slices.ContainsFunc(list, func(c cell) bool { return c.digit > 0 })
	if !alike || len(list) > 9 && !hasGiven && blank&(zero|dot|named) == 0 {
		return false
	}
	s.endList()
	start, end := list[0].start, list[len(list)-1].end
	switch {
	case len(list) > 9:
		s.endRun()
		s.add(start, end, nil).set(0, list)
	case !s.putBeside(list):
		r := row{cells: [9]cell(list), start: start, end: end, count: 9, group: group, label: label, blank: blank, hasGiven: hasGiven}
		r.hasRight, r.afterOne = copy(r.right[:], right) > 0, s.afterOne
		s.addRow(&r)
	}
	return true
}

// A list is cells on lines that are no rows: one to a line, or wrapped anywhere.
type list struct {
	cells []cell
	group int
}

// completesList takes the piece if it is the short last line of a wrapped list.
func (s *scanner) completesList(group int) bool {
	completes := group == s.list.group && len(s.cells) > 3 && len(s.list.cells) > 3 && len(s.list.cells)+len(s.cells) == solver.NumCells
	if completes {
		if s.addToList(group); group > 3 || isPlausible(s.list.cells) {
			s.endList()
		}
	}
	return completes
}

func (s *scanner) addToList(group int) {
	if len(s.cells) == 0 {
		return
	}
	if group != s.list.group || group > 27 || len(s.cells) > 3 && len(s.list.cells) <= 3 {
		s.endList()
	}
	if group == 0 {
		return
	}
	s.list = list{append(s.list.cells, s.cells...), group}
	if all := s.list.cells; len(all) >= 2*solver.NumCells && len(all)-len(s.cells) < 2*solver.NumCells && len(s.cells) <= 3 && isPlausible(all[:solver.NumCells]) {
		s.takeList(all[:solver.NumCells]) // and the next follows with nothing between
		s.list.cells = slices.Delete(all, 0, solver.NumCells)
	} else if len(all) >= 2*solver.NumCells {
		s.list.cells = all[:2*solver.NumCells]
	}
}

// closeList deals with a closing bracket, which may only follow a whole row.
func (s *scanner) closeList() {
	if n := len(s.list.cells); n == solver.NumCells {
		s.takeList(s.list.cells)
		s.list.cells = s.list.cells[:0]
	} else if n%9 != 0 {
		s.endList()
	}
}

// endList takes 81 cells that no bracket closes only if they look like a Sudoku.
func (s *scanner) endList() {
	all := s.list.cells
	s.list.cells = all[:0]
	switch n := len(all); {
	case n < cells.Half || n >= 2*solver.NumCells:
	case n == solver.NumCells && (s.list.group > 3 || isPlausible(all)):
		s.takeList(all)
	case n != solver.NumCells && cells.Givens(s.text[all[0].start:all[n-1].end]) >= 9:
		s.endRun()
		s.add(all[0].start, all[n-1].end, cells.Miscount(n))
	}
}

func (s *scanner) takeList(all []cell) {
	s.endRun()
	var fault error
	if _, alike := blanksOf(all); !alike {
		fault = errMixedBlanks
	}
	s.add(all[0].start, all[len(all)-1].end, fault).set(0, all)
}

func isPlausible(all []cell) bool {
	var g solver.Grid
	for i, c := range all {
		g[i] = c.digit
	}
	return IsPlausible(&g)
}

// IsPlausible reports whether a grid has givens and none of them clash, which
// unrelated numbers hardly ever manage.
func IsPlausible(g *solver.Grid) bool {
	_, clash := g.Clash()
	return !clash && g.Clues() >= 9
}
