package input

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/archive"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
)

const (
	// maxNesting counts archives and workbooks, one inside the other.
	maxNesting = 4
	// maxKept is how many archives stay open until they are read, which saves
	// unpacking them twice. There may be thousands.
	maxKept = 8
)

var errNested = fmt.Errorf("archives are nested over %d deep, which is the limit", maxNesting)

// A detector makes the files of a stream from their names, and finds their layouts.
type detector struct {
	*Stream
	visit         Visit // if not nil, takes each file in place of the detection
	kept, skipped int
	found         int // the files that the current name stands for
}

func (s *Stream) detect(named []*File, visit Visit) error {
	expanded := make([][]*File, len(named))
	for i := range named {
		var err error
		if expanded[i], err = expand(named[i]); err != nil {
			return err
		}
		for _, f := range expanded[i] {
			if err := f.protect(s.ctx); err != nil {
				return err
			}
		}
	}
	d := detector{Stream: s, visit: visit}
	for i, files := range expanded {
		d.found = 0
		if err := d.addAll(named[i], files, 0); err != nil {
			return err
		}
	}
	if d.skipped > MaxWarnings {
		s.Warnf("and %s skipped", human.Plural(d.skipped-MaxWarnings, "more file"))
	}
	s.unread = s.Files
	return nil
}

// addAll adds the files that a name or an archive stands for.
func (d *detector) addAll(whole *File, files []*File, nesting int) error {
	if d.found += len(files); d.found > archive.MaxMembers {
		return &datasets.Error{File: whole.root().Name, Err: archive.ErrManyMembers}
	}
	before := len(d.Files)
	for _, f := range files {
		if err := d.add(f, nesting); err != nil {
			return err
		}
	}
	if len(d.Files) == before && d.visit == nil {
		return &datasets.Error{File: whole.Name, Err: fmt.Errorf("%w in it", datasets.ErrNoPuzzle)}
	}
	return nil
}

func (d *detector) add(f *File, nesting int) error {
	if f.role == archive.Ignored {
		d.skip(f, "as it is no dataset")
		return nil
	}
	content, err := f.unpack(d.ctx)
	switch {
	case err != nil:
	case content == nil:
		return d.addArchive(f, nesting+1)
	case d.visit != nil:
		defer f.close()
		defer content.Close()
		return d.visit(f.Name, content, f.role == archive.Optional)
	default:
		err = f.startReader(content, d.source.Options)
	}
	if err != nil {
		f.close()
		// A damaged puzzle has a line.
		at, _ := errors.AsType[*datasets.Error](err)
		if f.role == archive.Optional && errors.Is(err, datasets.ErrNoPuzzle) && at.Line == 0 || f.found && errors.Is(err, datasets.ErrNoRows) {
			d.skip(f, "as it holds no puzzle")
			return nil
		}
		return err
	}
	f.Origin = d.originOf(f)
	f.Index, f.key, f.before = len(d.Files), strconv.Itoa(len(d.Files)), d.size
	if d.Files = append(d.Files, f); f.Index > 0 && f.canReopen() {
		f.close() // there may be thousands
	}
	if d.size += f.weight; f.weight < 0 || f.before < 0 {
		d.size = -1
	}
	return nil
}

func (d *detector) originOf(f *File) results.Origin {
	options := d.source.Options
	origin := results.Origin{Format: options.Format, PuzzleColumn: options.PuzzleColumn, SolutionColumn: options.SolutionColumn, CellOffset: options.CellOffset}
	if f.parent != nil {
		origin.Within = f.root().Name
	}
	// A reader that does not know which columns were ruled out could choose others.
	if names, puzzle := f.Layout.Columns(), f.Layout.PuzzleColumn(); len(options.NotSolution) > 0 && puzzle < len(names) {
		name := func(column int) string {
			if _, err := strconv.Atoi(names[column]); err == nil {
				return strconv.Itoa(column + 1) // since a number is taken for a place
			}
			return names[column]
		}
		if origin.PuzzleColumn = name(puzzle); f.Layout.HasSolution() && f.Layout.SolutionColumn() != puzzle {
			origin.SolutionColumn = name(f.Layout.SolutionColumn())
		}
	}
	return origin
}

// memberFiles returns the files of an open archive.
func (f *File) memberFiles() (files []*File) {
	for i, member := range f.members {
		file := newFile(f.Name+"/"+member.Name, f.Arg)
		file.parent, file.member, file.found, file.role = f, i, true, member.Role
		file.size, file.weight = f.size, max(member.Size, 1)
		files = append(files, file)
	}
	return files
}

func (d *detector) addArchive(f *File, nesting int) error {
	d.kept++
	keep := d.visit == nil && (d.kept <= maxKept || !f.canReopen())
	var err error
	if nesting > maxNesting {
		err = &datasets.Error{File: f.Name, Err: errNested}
	} else {
		err = d.addAll(f, f.memberFiles(), nesting)
	}
	if err != nil || !keep {
		f.close()
	}
	return err
}

func (d *detector) skip(f *File, why string) {
	if d.skipped++; d.skipped <= MaxWarnings {
		d.Warnf("%s: skipped, %s", f.Name, why)
	}
}
