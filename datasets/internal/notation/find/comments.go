package find

import (
	"bytes"
	"iter"

	"github.com/gridmill/gridmill/datasets/internal/lines"
)

// Uncommented yields the grids of a text, but for those on lines that are comments.
func Uncommented(text []byte) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		c := comments{text: text}
		for g := range All(text) {
			if !c.hold(g.Start) && !yield(g) {
				return
			}
		}
	}
}

// comments follows the lines of a text.
type comments struct {
	text       []byte
	line, seen int // the start of the line, and the last offset that was asked about
}

// hold reports whether an offset is in a comment. Each must be beyond the last.
func (c *comments) hold(at int) bool {
	if i := bytes.LastIndexAny(c.text[c.seen:at], "\r\n"); i >= 0 {
		c.line = c.seen + i + 1
	}
	c.seen = at
	return IsComment(c.text[c.line:at])
}

// IsComment is [lines.IsComment], but for a macro in C.
func IsComment(line []byte) bool {
	return lines.IsComment(line) && !bytes.HasPrefix(lines.TrimLeft(line), []byte("#define "))
}
