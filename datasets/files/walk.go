package files

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/outfile"
)

const (
	// maxFiles counts those that a name stands for, with those in its archives.
	maxFiles = 100_000
	// maxNesting counts archives and workbooks, one inside the other.
	maxNesting = 4
	// maxNamed is how many skipped files are named. The rest are counted.
	maxNamed = 20
)

var (
	errManyFiles = errors.New("it holds over 100,000 files, which is the limit")
	errNested    = fmt.Errorf("archives are nested over %d deep, which is the limit", maxNesting)
)

// A Skip is the error with which a visit passes over a file. It gives the reason,
// as in "it holds no puzzle".
type Skip string

func (s Skip) Error() string { return string(s) }

// A Walker visits the files that some names stand for, in order.
type Walker struct {
	// Visit takes each file that is no archive. The file is closed afterwards,
	// unless Visit calls [File.Hold].
	Visit func(f *File, content *decode.Stream) error
	// Warn, if not nil, is told of the files that are skipped.
	Warn func(message string)
	// Empty, if not nil, is the cause with which to refuse a folder or an archive
	// in which all is skipped.
	Empty error

	taken, skipped int
	found          int // the files that the current name stands for
}

// Walk visits the files. Before it opens any, it keeps the job's outputs off them all.
func (w *Walker) Walk(ctx context.Context, named ...*File) error {
	expanded := make([][]*File, len(named))
	for i := range named {
		files, err := expand(named[i])
		if err != nil {
			return err
		}
		if err := protect(ctx, files); err != nil {
			return err
		}
		expanded[i] = files
	}
	setPartitions(slices.Concat(expanded...))
	for i, files := range expanded {
		w.found = 0
		if err := w.visitAll(ctx, named[i], files, 0); err != nil {
			return err
		}
	}
	if w.skipped > maxNamed {
		w.warnf("and %s skipped", human.Plural(w.skipped-maxNamed, "more file"))
	}
	return nil
}

func protect(ctx context.Context, files []*File) (err error) {
	for _, f := range files {
		switch {
		case f.role == ignored: // such as the unfinished output of a run that is resumed
		case f.unnamed != nil:
			err = outfile.Protect(ctx, "-", f.unnamed)
		default:
			err = outfile.Protect(ctx, f.Name, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// visitAll visits the files that a name or an archive stands for.
func (w *Walker) visitAll(ctx context.Context, whole *File, files []*File, nesting int) error {
	w.found += len(files)
	if w.found > maxFiles {
		return &datasets.Error{File: whole.Root().Name, Err: errManyFiles}
	}
	before := w.taken
	for _, f := range files {
		err := w.visit(ctx, f, nesting)
		if err != nil || !f.held {
			f.close()
		}
		if why, ok := errors.AsType[Skip](err); ok {
			w.skip(f, why)
		} else if err != nil {
			return err
		}
	}
	if w.taken == before && w.Empty != nil {
		return &datasets.Error{File: whole.Name, Err: w.Empty}
	}
	return nil
}

func (w *Walker) visit(ctx context.Context, f *File, nesting int) error {
	if f.role == ignored {
		return Skip("it is no dataset")
	}
	switch isArchive, err := f.openArchive(ctx); {
	case err != nil:
		return err
	case isArchive && nesting == maxNesting:
		return &datasets.Error{File: f.Name, Err: errNested}
	case isArchive:
		return w.visitAll(ctx, f, f.memberFiles(), nesting+1)
	}
	if err := w.Visit(f, f.content); err != nil {
		return err
	}
	w.taken++
	return nil
}

// memberFiles returns the files of an open archive.
func (f *File) memberFiles() (files []*File) {
	for i, member := range f.members {
		file := newFile(f.Name+"/"+member.name, f.Arg)
		file.parent, file.index = f, i
		file.Found, file.role = true, member.role
		file.Size, file.Weight = f.Size, max(member.size, 1)
		files = append(files, file)
	}
	setPartitions(files)
	return files
}

func (w *Walker) skip(f *File, why Skip) {
	w.skipped++
	if w.skipped <= maxNamed {
		w.warnf("%s: skipped, as %s", f.Name, why)
	}
}

func (w *Walker) warnf(format string, args ...any) {
	if w.Warn != nil {
		w.Warn(fmt.Sprintf(format, args...))
	}
}
