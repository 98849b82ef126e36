package datasets

import (
	"bytes"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/find"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
)

func linesIn(text []byte) int {
	n, _ := lines.Count(text)
	return n
}

// explain says what a head is, given that it holds no well-formed puzzle.
func explain(err error, head []byte, final bool) error {
	if size := otherSize(lines.Whole(head, final)); size != nil {
		return size
	}
	for at, line := range lines.All(head) {
		if len(line) > lines.Max {
			return &format.LineError{Line: lines.Number(head, at), Err: format.ErrLongLine}
		}
	}
	switch {
	case final && len(lines.Trim(head)) == 0:
		return fmt.Errorf("%w: the file is empty", format.ErrNoPuzzle)
	case isWebPage(head):
		return fmt.Errorf("%w: this is a web page; download the raw file instead", format.ErrNoPuzzle)
	case !hasNoCause(err):
		return err
	case !final:
		return fmt.Errorf("%w in the first %d MiB", err, len(head)>>20)
	}
	return fmt.Errorf("%w (want 81 cells on a line, nine lines of nine, or JSON that holds them)", err)
}

func isWebPage(head []byte) bool {
	start := bytes.ToLower(lines.TrimLeft(head[:min(len(head), 1024)]))
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}

// otherSize returns an error if most of what looks like puzzles in text is of
// another kind than 9×9.
func otherSize(text []byte) error {
	text = text[:min(len(text), minHead)]
	kind := cells.OtherKind(text)
	switch kind {
	case 0:
		return nil
	case cells.Pencilmarks:
		return fmt.Errorf("these are %v, not puzzles of 81 cells", kind)
	}
	// Where blanks are spaces, a row with four givens looks like one of a 4×4 grid.
	inGrids := 0
	for g := range find.All(text) {
		if g.Fault == nil {
			inGrids += g.End - g.Start
		}
	}
	if 2*inGrids > len(text) {
		return nil
	}
	return fmt.Errorf("these are %v, and only 9×9 can be read", kind)
}
