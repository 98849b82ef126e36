package find

import (
	"bytes"
	"errors"
	"iter"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

var errClashes = errors.New("looks like a small grid, but its digits clash")

// yieldAnySize yields the grids of a text in order. A 9×9 is one by its form. Other
// sizes are sought only in the text that those leave, the largest first, so that none
// is a part of another. And since a few numbers are easily in a square, their digits
// must look like a Sudoku's too.
func yieldAnySize(text []byte, yield func(*Grid) bool) {
	var rest remainder
	for g := range scan(text, 0, cells.Usual) {
		if g.Fault != nil {
			rest.found = append(rest.found, g.Clone())
			continue
		}
		if !rest.yieldAll(text[:g.Start], yield) || !yield(g) {
			return
		}
		rest = remainder{from: g.End}
	}
	rest.yieldAll(text, yield)
}

// A remainder is the text after a well-formed 9×9, up to the next.
type remainder struct {
	from int
	// found starts as its damaged 9×9s.
	found []*Grid
}

func (r *remainder) yieldAll(text []byte, yield func(*Grid) bool) bool {
	for at, n := range stretches(text, r.from) {
		for _, size := range cells.OtherSizes {
			if n >= cells.NearlyFull(size) {
				r.search(text[:at.End], at.Start, size)
			}
		}
	}
	for _, g := range r.found {
		if !yield(g) {
			return false
		}
	}
	return true
}

// search adds the grids of a size, in place of any damaged ones that they explain.
func (r *remainder) search(text []byte, from, size int) {
	var puzzle *Grid // the last
	for g := range scan(text, from, size) {
		answers := puzzle != nil && g.Fault == nil && Related(puzzle.Board(), g.Board())
		if !answers && (g.Len() == 0 || !g.IsMeant()) {
			continue
		}
		if !answers && size < cells.Usual && g.Fault == nil && !g.IsPlausible() {
			g.Fault = errClashes
		}
		first, _ := slices.BinarySearchFunc(r.found, g.Start+1, func(other *Grid, at int) int {
			return other.End - at
		})
		last := first
		for last < len(r.found) && r.found[last].Start < g.End {
			last++
		}
		if slices.ContainsFunc(r.found[first:last], g.yieldsTo) {
			continue
		}
		r.found = slices.Replace(r.found, first, last, g.Clone())
		if g.IsPuzzle() {
			puzzle = r.found[first]
		}
	}
}

// yieldsTo reports whether g is no more than a part of a grid that overlaps it.
func (g *Grid) yieldsTo(other *Grid) bool {
	if other.Fault == nil || g.Fault != nil {
		return true
	}
	// A damaged one counts if its rows or its symbols show that it is larger.
	return other.Size() > g.Size() && (other.InRows || other.Size() > cells.Usual)
}

// stretches yields the parts of a text that no sentence interrupts, each with a number
// that is at least that of its cells. Most text is thus never scanned again.
func stretches(text []byte, from int) iter.Seq2[cells.Span, int] {
	return func(yield func(cells.Span, int) bool) {
		// Words counts those of prose since the last few cells, and together the cells since it.
		n, words, together, inTag := 0, 0, 0, false
		for at := from; at < len(text); at++ {
			word := text[at : at+cells.Word(text[at:])]
			switch c := text[at]; {
			case c == '<' || c == '>':
				inTag = c == '<'
			case len(word) == 0:
				isEscape := c == '\\' && at+1 < len(text) && classes[text[at+1]] == letter
				if isEscape && codePoint(text[at+1:]) >= 0 {
					at += len("u0000")
				} else if isEscape {
					at++
				}
				if isEscape || c >= 0xC0 || bytes.IndexByte([]byte("?|,;&\t"), c) >= 0 {
					n, together = n+1, together+1 // a blank, or beside an empty one
				}
			case !cells.IsProse(word):
				n, together = n+len(word), together+len(word)
			case inTag:
				n++
			default:
				words, together = words+1, 0
			}
			at += max(len(word)-1, 0)
			if together > fewCells {
				words = 0
			}
			if words > maxWords {
				if n > 0 && !yield(cells.Span{Start: from, End: at + 1}, n) {
					return
				}
				from, n, words = at+1-len(word), 0, 0
			}
		}
		yield(cells.Span{Start: from, End: len(text)}, n)
	}
}
