package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// A predictionFile holds the answers in a second file, a row for each record.
// Pairing them takes the number of records in a block, so the reader parses
// both files, and the workers neither.
type predictionFile struct {
	stream *input.Stream
	file   *input.File
	column int // of the answers, or none if a whole row is one
	puzzle int // the column that repeats the puzzles, or none

	block   input.Block
	next    int   // in block.Records
	rows    int64 // taken so far
	scratch solver.Grid
}

type prediction struct {
	grid solver.Grid
	err  error // why it is no grid
}

func openPredictionFile(ctx context.Context, config *Config, dataset *datasets.Layout) (predictions, error) {
	stream, err := input.Open(ctx, datasets.Source{
		Files:   []string{config.PredictionsFile},
		Reader:  config.Source.Reader,
		Options: datasets.Options{PuzzleColumn: config.Predictions, EveryLine: true, CellOffset: config.Source.CellOffset},
	})
	if err != nil && ctx.Err() != nil {
		return nil, err
	} else if err != nil {
		// The reader takes the answers for puzzles, and names the option for those.
		return nil, advice.Errorf("%s: %w", advice.Option("PredictionsFile"), advice.Rename(err, "PuzzleColumn", "Predictions"))
	}
	p := &predictionFile{stream: stream, file: stream.Files[0]}
	if err := p.chooseColumns(config.Predictions, dataset.Columns()[dataset.PuzzleColumn()]); err != nil {
		stream.Close()
		return nil, fmt.Errorf("--predictions-file: %s: %w", p.file.Name, err)
	}
	return p, nil
}

// chooseColumns never guesses between columns: to grade a copy of the right
// answers by mistake would pass any model.
func (p *predictionFile) chooseColumns(given, puzzleName string) (err error) {
	layout := p.file.Layout
	names := layout.Columns()
	predicts := func(name string) bool { return strings.HasPrefix(strings.ToLower(name), "pred") }
	p.puzzle = slices.IndexFunc(names, func(name string) bool {
		// Where neither file has a header, the names say nothing.
		return strings.EqualFold(name, "puzzle") || name == puzzleName && !strings.HasPrefix(name, "column")
	})
	switch named := slices.IndexFunc(names, predicts); {
	case given != "":
		p.column, err = layout.Column(given)
	case len(names) <= 1 || len(names) == solver.NumCells:
		p.column = none
	case named >= 0 && !slices.ContainsFunc(names[named+1:], predicts):
		p.column = named
	case len(names) == 2 && p.puzzle != none:
		p.column = 1 - p.puzzle
	case len(names) == 2 && layout.HasSolution():
		p.puzzle, p.column = layout.PuzzleColumn(), layout.SolutionColumn() // which each row must bear out
	default:
		return fmt.Errorf("say with --predictions which column to grade: %s", strings.Join(names, ", "))
	}
	if p.column == none || p.column == p.puzzle {
		p.puzzle = none
	}
	return err
}

func (p *predictionFile) name() string {
	if p.column == none {
		return p.file.Name
	}
	return fmt.Sprintf("%s, column %s", p.file.Name, p.file.Layout.Columns()[p.column])
}

func (p *predictionFile) close() { p.stream.Close() }

func (p *predictionFile) read(b *block, i int, g *solver.Grid) error {
	*g = b.predicted[i].grid
	return b.predicted[i].err
}

func (p *predictionFile) follow(ctx context.Context, b *block, readErr error) error {
	if errors.Is(readErr, io.EOF) {
		return p.finish(ctx)
	} else if readErr != nil {
		return readErr
	}
	b.Parse()
	b.predicted = run.Resize(b.predicted, len(b.Records))
	for i, record := range b.Records {
		row, err := p.take(ctx)
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("%s: ends after %s, with none for %s:%d", p.file.Name, human.Plural(p.rows, "prediction"), b.File.Name, record.Line)
		} else if err != nil {
			return err
		}
		if p.puzzle != none && record.Index >= 0 && p.block.Grid(row, p.puzzle, &p.scratch) == nil && p.scratch != b.Puzzles[record.Index] {
			return fmt.Errorf("%s:%d: the puzzle is not that of %s:%d; the rows must be in the same order",
				p.file.Name, p.block.Records[row].Line, b.File.Name, record.Line)
		}
		p.decode(row, &b.predicted[i])
	}
	return nil
}

// take returns the place of the next row in the block, damaged or not.
func (p *predictionFile) take(ctx context.Context) (int, error) {
	const blockRows = 1024
	for p.next >= len(p.block.Records) {
		if err := p.stream.Read(ctx, &p.block, blockRows); err != nil {
			return 0, err
		}
		p.block.Parse()
		if p.next = 0; p.startsWithCount() {
			p.next++
		}
	}
	p.next++
	p.rows++
	return p.next - 1, nil
}

// startsWithCount reports whether the block starts with a count line. Without
// puzzles to bear the pairing out, a number must be taken for a damaged answer.
func (p *predictionFile) startsWithCount() bool {
	return p.puzzle != none && len(p.block.Records) > 0 && p.block.Records[0].Line == 1 && parseCount(p.block.Raw(0)) > 0
}

func (p *predictionFile) decode(row int, into *prediction) {
	if p.column != none {
		into.err = p.block.Grid(row, p.column, &into.grid)
	} else if record := &p.block.Records[row]; record.Err != nil {
		into.err = cmp.Or(p.block.Grid(row, p.file.Layout.PuzzleColumn(), &into.grid), record.Err)
	} else {
		*into = prediction{grid: p.block.Puzzles[record.Index]}
	}
}

// finish returns io.EOF if nothing but empty lines is left.
func (p *predictionFile) finish(ctx context.Context) error {
	for records := p.rows; ; {
		row, err := p.take(ctx)
		if err != nil {
			return err
		}
		if len(bytes.TrimSpace(p.block.Raw(row))) > 0 {
			return fmt.Errorf("%s:%d: more predictions than the input's %s", p.file.Name, p.block.Records[row].Line, human.Plural(records, "record"))
		}
	}
}
