package check

import (
	"bytes"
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
	given  string // its name
	// columns has those of each file: a folder or an archive has several.
	columns []answerColumns

	block   input.Block
	next    int   // in block.Records
	rows    int64 // taken so far
	scratch solver.Grid
}

// An answerRow is where the answers to a record stand.
type answerRow struct {
	file string
	line int64
}

type answerColumns struct {
	answer int // or none if a whole row is one
	puzzle int // the column that repeats the puzzles, or none
}

func openPredictionFile(r *run.Run, config *Config) (*predictionFile, error) {
	ctx, dataset := r.Context, r.Stream.Files[0].Layout
	stream, err := input.Open(ctx, datasets.Source{
		Files:  []string{config.PredictionsFile},
		Reader: config.Source.Reader,
		Options: datasets.Options{
			PuzzleColumn: config.Predictions, EveryLine: true,
			CellOffset: config.Source.CellOffset, Box: config.Source.Box, Symbols: config.Source.Symbols,
		},
	})
	if err != nil && ctx.Err() != nil {
		return nil, err
	} else if err != nil {
		// The reader takes the answers for puzzles, and names the option for those.
		return nil, advice.Errorf("%s: %w",
			predictionsFileOption, advice.Rename(err, "PuzzleColumn", "Predictions"))
	}
	p := &predictionFile{stream: stream, given: config.PredictionsFile}
	for _, f := range stream.Files {
		columns, err := chooseColumns(f.Layout, config.Predictions,
			dataset.Columns()[dataset.PuzzleColumn()])
		if err != nil {
			stream.Close()
			return nil, advice.Errorf("%s: %w",
				predictionsFileOption, &datasets.Error{File: f.Name, Err: err})
		}
		p.columns = append(p.columns, columns)
	}
	if len(stream.Files) == 1 {
		p.given = stream.Files[0].Name
	}
	return p, nil
}

// chooseColumns never guesses between columns: to grade a copy of the right
// answers by mistake would pass any model.
func chooseColumns(layout *datasets.Layout, given, puzzleName string) (c answerColumns, err error) {
	names := layout.Columns()
	predicts := func(name string) bool { return strings.HasPrefix(strings.ToLower(name), "pred") }
	header, _, _ := layout.Frame()
	c.puzzle = slices.IndexFunc(names, func(name string) bool {
		// Where neither file has a header, the names say nothing.
		return strings.EqualFold(name, "puzzle") ||
			name == puzzleName && !strings.HasPrefix(name, "column")
	})
	isTable := layout.Kind() == datasets.KindCSV || layout.Kind() == datasets.KindTable
	switch named := slices.IndexFunc(names, predicts); {
	case given != "":
		c.answer, err = layout.Column(given)
	case len(names) == layout.GridColumns:
		c.answer = layout.PuzzleColumn()
	case named >= 0 && !slices.ContainsFunc(names[named+1:], predicts):
		c.answer = named
	case len(names) == 2 && c.puzzle != none:
		c.answer = 1 - c.puzzle
	case len(names) == 2 && layout.HasSolution() && layout.SolutionColumn() != layout.PuzzleColumn():
		c.puzzle, c.answer = layout.PuzzleColumn(), layout.SolutionColumn() // which each row must bear out
	case len(header) == 0 && !layout.HasSolution() && isTable:
		c.answer = none // lines of prose, whose words are no columns
	default:
		return c, advice.Errorf("say with %s which column to grade: %s",
			predictionsOption, strings.Join(innermost(names), ", "))
	}
	if c.answer == none || c.answer == c.puzzle {
		c.puzzle = none
	}
	return c, err
}

// innermost leaves out the JSON objects whose members are columns too.
func innermost(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(outer string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return strings.HasPrefix(name, outer+".")
		})
	})
}

func (p *predictionFile) name() string {
	layout, answer := p.stream.Files[0].Layout, p.columns[0].answer
	if answer == none || len(layout.Columns()) == layout.GridColumns {
		return p.given
	}
	return fmt.Sprintf("%s, column %s", p.given, layout.Columns()[answer])
}

// follow reads the answers to a block that has just been read.
func (p *predictionFile) follow(ctx context.Context, b *block) error {
	b.ParseAny()
	b.answers = b.answers[:0]
	b.answerEnds = append(b.answerEnds[:0], 0)
	b.answerRows = b.answerRows[:0]
	for i, record := range b.Records {
		row, err := p.take(ctx)
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("%s: ends after %s, with none for %s:%d",
				p.given, human.Plural(p.rows, "prediction"), b.File.Name, record.Line)
		} else if err != nil {
			return err
		}
		c := p.columns[p.block.File.Index]
		if c.puzzle != none && record.Index >= 0 && p.differs(row, c.puzzle, b, i) {
			return fmt.Errorf("%s:%d: the puzzle is not that of %s:%d; the rows must be in the same order",
				p.block.File.Name, p.block.Records[row].Line, b.File.Name, record.Line)
		}
		b.answers = p.block.AppendAnswersTo(b.answers, b.styleOf(i), row, c.answer)
		b.answerEnds = append(b.answerEnds, len(b.answers))
		b.answerRows = append(b.answerRows, answerRow{p.block.File.Name, p.block.Records[row].Line})
	}
	return nil
}

// differs reports whether a column of a row holds a puzzle, and not that of record i.
func (p *predictionFile) differs(row, column int, b *block, i int) bool {
	if !b.IsBoard(i) && p.block.Grid(row, column, &p.scratch) == nil {
		return p.scratch != b.Puzzles[b.Records[i].Index]
	}
	field := p.block.Field(row, column)
	repeated := datasets.ReadAnswerTo(b.styleOf(i), field, nil)
	if b.Puzzle(i).Marks == nil && repeated.Err == nil {
		return b.IsBoard(i) && !repeated.Board().Equal(b.Puzzle(i))
	}
	other, err := solver.ParseBoard(string(field)) // of another size, or pencilmarks
	return err == nil && other.String() != b.Puzzle(i).String()
}

// take returns the place of the next row in the block, damaged or not.
func (p *predictionFile) take(ctx context.Context) (int, error) {
	const blockRows = 1024
	for p.next >= len(p.block.Records) {
		if err := p.stream.Read(ctx, &p.block, blockRows); err != nil {
			return 0, err
		}
		p.block.ParseAny()
		p.next = 0
		if p.startsWithCount() {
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
	if p.columns[p.block.File.Index].puzzle == none || len(p.block.Records) == 0 {
		return false
	}
	return p.block.Records[0].Line == 1 && parseCount(p.block.Raw(0)) > 0
}

// finish returns io.EOF if nothing but empty lines is left.
func (p *predictionFile) finish(ctx context.Context) error {
	for records := p.rows; ; {
		row, err := p.take(ctx)
		if err != nil {
			return err
		}
		if len(bytes.TrimSpace(p.block.Raw(row))) > 0 {
			return fmt.Errorf("%s:%d: more predictions than the input's %s",
				p.block.File.Name, p.block.Records[row].Line, human.Plural(records, "record"))
		}
	}
}

// none stands for a column that a file does not have.
const none = -1
