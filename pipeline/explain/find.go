package explain

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/solver"
)

const recordsPerBlock = 4096

const takesOne = "text or a page takes one puzzle or one file"

// A record is what is kept of one once its block is reused.
type record struct {
	line   int64
	puzzle solver.Grid
	err    error
}

// find returns the puzzle that starts on a line, or the only one if line is 0.
// Its origin is then "name:line", or else empty.
func find(
	ctx context.Context, source datasets.Source, line int64,
) (puzzle solver.Grid, origin string, err error) {
	if len(source.Files) > 1 {
		return puzzle, "", fmt.Errorf(takesOne+", not %d; "+rowsHint, len(source.Files))
	}
	stream, err := input.Open(ctx, source)
	if err != nil {
		return puzzle, "", err
	}
	defer stream.Close()
	if len(stream.Files) > 1 {
		const message = takesOne + ", but there are %d, such as %s; " + rowsHint
		return puzzle, "", fmt.Errorf(message, len(stream.Files), stream.Files[0].Name)
	}
	before, found, err := readFrom(ctx, stream, line)
	if err != nil {
		return puzzle, "", err
	}

	name := stream.Files[0].Name
	if line > 0 {
		origin = fmt.Sprintf("%s:%d", name, line)
	}
	const noneHere = "%s: no puzzle starts on this line; "
	switch {
	case len(found) == 0 && before == 0:
		err = fmt.Errorf("%s: no puzzle found", name)
	case len(found) == 0:
		err = fmt.Errorf(noneHere+"the last starts on line %d", origin, before)
	case line == 0 && len(found) > 1:
		const message = "%s: holds several puzzles; choose one with %s (the first is on line %d), or "
		err = advice.Errorf(message+rowsHint, name, advice.Option("Line"), found[0].line)
	case line > 0 && found[0].line > line && before == 0:
		err = fmt.Errorf(noneHere+"the first starts on line %d", origin, found[0].line)
	case line > 0 && found[0].line > line:
		err = fmt.Errorf(noneHere+"the nearest start on lines %d and %d", origin, before, found[0].line)
	case len(found) > 1 && found[1].line == line:
		err = fmt.Errorf("%s: several puzzles start on this line; "+
			"give the puzzle itself in place of the file",
			origin)
	case found[0].err != nil:
		err = fmt.Errorf("%s:%d: %w", name, found[0].line, found[0].err)
	default:
		puzzle = found[0].puzzle
	}
	return puzzle, origin, err
}

// readFrom returns the first two records that start on line or later, or as many
// as there are, and the line of the one before them, or 0.
func readFrom(
	ctx context.Context, stream *input.Stream, line int64,
) (before int64, found []record, err error) {
	var block input.Block
	for ctx.Err() == nil {
		err := stream.Read(ctx, &block, recordsPerBlock)
		if errors.Is(err, io.EOF) {
			return before, found, nil
		}
		if err != nil {
			return 0, nil, err
		}
		block.Parse()
		for _, r := range block.Records {
			switch {
			case r.Line < line:
				before = r.Line
			case r.Err != nil:
				found = append(found, record{line: r.Line, err: r.Err})
			default:
				found = append(found, record{line: r.Line, puzzle: block.Puzzles[r.Index]})
			}
			if len(found) == 2 {
				return before, found, nil
			}
		}
	}
	return 0, nil, ctx.Err()
}
