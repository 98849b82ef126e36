package input

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/results"
)

// detect finds the source's files and their layouts.
func (s *Stream) detect() error {
	named, err := files.Named(s.source.Files, s.source.Reader)
	if err != nil {
		return err
	}
	walker := files.Walker{
		Visit: s.add, Warn: s.source.Warn, Empty: fmt.Errorf("%w in it", datasets.ErrNoPuzzle),
	}
	err = walker.Walk(s.ctx, named...)
	s.unread = s.Files
	return err
}

func (s *Stream) add(source *files.File, content *decode.Stream) error {
	f := &File{Input: results.Input{Name: source.Name}, Arg: source.Arg, source: source}
	if err := f.startReader(content, s.source.Options); err != nil {
		f.closeReader()
		if isDispensable(source, err) {
			return files.Skip("it holds no puzzle")
		}
		return err
	}
	f.Origin = s.originOf(f)
	f.Index, f.key, f.before = len(s.Files), strconv.Itoa(len(s.Files)), s.size
	s.Files = append(s.Files, f)
	s.size += source.Weight
	if source.Weight < 0 || f.before < 0 {
		s.size = -1
	}
	// There may be thousands, so only the first stays open, and any pipe.
	if f.Index == 0 || !source.CanReopen() {
		source.Hold()
		return nil
	}
	f.closeReader()
	if root := source.Root(); !root.CanReopen() {
		root.Hold()
	}
	return nil
}

// isDispensable reports whether a file that the reader refuses may be skipped: it
// is an empty part of a set, or metadata that has not even a damaged puzzle.
func isDispensable(source *files.File, err error) bool {
	if source.Found && errors.Is(err, datasets.ErrNoRows) {
		return true
	}
	at, ok := errors.AsType[*datasets.Error](err)
	namesNoLine := ok && at.Line == 0
	return source.Optional() && errors.Is(err, datasets.ErrNoPuzzle) && namesNoLine
}

func (s *Stream) originOf(f *File) results.Origin {
	options := s.source.Options
	origin := results.Origin{
		Format: options.Format, PuzzleColumn: options.PuzzleColumn,
		SolutionColumn: options.SolutionColumn, CellOffset: options.CellOffset, Box: options.Box,
		Symbols: options.Symbols,
	}
	if root := f.source.Root(); root != f.source {
		origin.Within = root.Name
	}
	// A reader that does not know which columns were ruled out could choose others.
	names, puzzle := f.Layout.Columns(), f.Layout.PuzzleColumn()
	if len(options.NotSolution) == 0 || puzzle >= len(names) {
		return origin
	}
	name := func(column int) string {
		if _, err := strconv.Atoi(names[column]); err == nil {
			return strconv.Itoa(column + 1) // since a number is taken for a place
		}
		return names[column]
	}
	origin.PuzzleColumn = name(puzzle)
	if f.Layout.HasSolution() && f.Layout.SolutionColumn() != puzzle {
		origin.SolutionColumn = name(f.Layout.SolutionColumn())
	}
	return origin
}
