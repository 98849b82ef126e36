package find

import (
	"bytes"
	"iter"

	"github.com/gridmill/gridmill/datasets/internal/lines"
)

// Uncommented yields the grids of a text, but for those on lines that are comments.
func Uncommented(text []byte) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		line, seen := 0, 0
		for g := range All(text) {
			if i := bytes.LastIndexAny(text[seen:g.Start], "\r\n"); i >= 0 {
				line = seen + i + 1
			}
			seen = g.Start
			if !IsComment(text[line:g.Start]) && !yield(g) {
				return
			}
		}
	}
}

// IsComment is [lines.IsComment], but for a macro in C.
func IsComment(line []byte) bool {
	return lines.IsComment(line) && !bytes.HasPrefix(lines.TrimLeft(line), []byte("#define "))
}
