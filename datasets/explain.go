package datasets

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// explain says what a head is, given that it holds no well-formed puzzle.
func explain(err error, head []byte, final bool) error {
	if other := refuseCandidates(lines.Whole(head, final)); other != nil {
		return other
	}
	for at, line := range lines.All(head) {
		if len(line) > limits.Line {
			return &cutter.LineError{Line: lines.Number(head, at), Err: cutter.ErrLongLine}
		}
	}
	switch {
	case final && len(lines.Trim(head)) == 0:
		return fmt.Errorf("%w: the file is empty", cutter.ErrNoPuzzle)
	case isWebPage(head):
		return fmt.Errorf("%w: this is a web page; download the raw file instead", cutter.ErrNoPuzzle)
	case !hasNoCause(err):
		return err
	case !final:
		return fmt.Errorf("%w in the first %d MiB", err, len(head)>>20)
	}
	return fmt.Errorf("%w (want 81 cells on a line, nine lines of nine, or JSON that holds them; "+
		"or likewise another size)", err)
}

func isWebPage(head []byte) bool {
	start := bytes.ToLower(lines.TrimLeft(head[:min(len(head), 1024)]))
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}

// refuseCandidates returns an error if a head, which has no puzzle, has pencilmarks
// in a notation that cannot be read.
func refuseCandidates(text []byte) error {
	if !cells.HoldsCandidates(text[:min(len(text), limits.Head)]) {
		return nil
	}
	return errors.New("these are pencilmarks, which are read only as 729 characters in one field")
}
