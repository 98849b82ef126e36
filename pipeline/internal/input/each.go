package input

import (
	"context"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/archive"
)

// A Visit reads one file. If that is optional, as metadata or a sheet is, it need
// not be what the reader is after.
type Visit func(name string, content io.Reader, optional bool) error

// Each visits the files that source stands for, as [Open] would list them. It is
// for a job that reads something other than puzzles.
func Each(ctx context.Context, source datasets.Source, visit Visit) error {
	named, err := listFiles(&source)
	if err != nil {
		return err
	}
	for _, whole := range named {
		files, err := expand(whole)
		if err != nil {
			return err
		}
		for _, f := range files {
			if err := f.protect(ctx); err != nil {
				return err
			}
			if err := f.each(ctx, &source, visit, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *File) each(ctx context.Context, source *datasets.Source, visit Visit, nesting int) error {
	if f.role == archive.Ignored {
		if source.Warn != nil {
			source.Warn(fmt.Sprintf("%s: skipped, as it is no dataset", f.Name))
		}
		return nil
	}
	defer f.close()
	content, err := f.content(ctx)
	if err != nil {
		return openError(f.Name, err)
	}
	defer content.Close()
	var isArchive bool
	switch f.members, isArchive, err = archive.Members(content); {
	case err != nil:
		return &datasets.Error{File: f.Name, Err: err}
	case !isArchive:
		return visit(f.Name, content, f.role == archive.Optional)
	case nesting == maxNesting:
		return &datasets.Error{File: f.Name, Err: errNested}
	}
	for _, member := range f.memberFiles() {
		if err := member.each(ctx, source, visit, nesting+1); err != nil {
			return err
		}
	}
	return nil
}
