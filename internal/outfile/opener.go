package outfile

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
)

// An opener knows every file that one job reads or writes, temporary names too,
// and refuses any that would overwrite another, in whatever order they come.
type opener struct {
	mu              sync.Mutex
	inputs, outputs []*claim
}

// A claim is an input, or an output with its temporary name.
type claim struct {
	name   string        // as the user gave it, or "-"
	writer any           // what "-" stands for in an output, if that is known
	files  []fs.FileInfo // those that exist
	places []string      // the paths that an output will take
	wanted bool          // the output is open, and nobody has stopped reading it
}

type openerKey struct{}

// WithOpener returns a context under which all inputs and outputs belong to one
// job. If ctx is such a context already, as the command's is, the job joins it.
func WithOpener(ctx context.Context) context.Context {
	return context.WithValue(ctx, openerKey{}, openerOf(ctx))
}

func openerOf(ctx context.Context) *opener {
	if o, ok := ctx.Value(openerKey{}).(*opener); ok {
		return o
	}
	return new(opener)
}

// Protect keeps the job's outputs off an input. If path is "-", that is stdin,
// which may have been redirected from a file.
func Protect(ctx context.Context, path string, stdin any) error {
	o := openerOf(ctx)
	in := &claim{name: path, files: []fs.FileInfo{identify(path, stdin)}}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.inputs = append(o.inputs, in)
	for _, out := range o.outputs {
		if out.overlaps(in) {
			return overwritesInput(out, in)
		}
	}
	return nil
}

// Reserve counts among the job's outputs some files that are written without its
// context. Empty names are ignored.
func Reserve(ctx context.Context, paths ...string) error {
	for _, path := range paths {
		if path == "" {
			continue
		}
		if _, err := openerOf(ctx).add(path, nil); err != nil {
			return err
		}
	}
	return nil
}

// add claims an output, for which "-" is stdout.
func (o *opener) add(path string, stdout any) (*claim, error) {
	out := &claim{name: path, writer: stdout, files: []fs.FileInfo{identify(path, stdout)}}
	if IsFile(path) {
		out.places = []string{resolve(path), Beside(path, PartialSuffix)}
		out.files = append(out.files, identify(out.places[1], nil))
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if i := slices.IndexFunc(o.inputs, out.overlaps); i >= 0 {
		return nil, overwritesInput(out, o.inputs[i])
	}
	for _, other := range o.outputs {
		sameStdout := path == "-" && other.name == "-" && !differ(stdout, other.writer)
		if out.overlaps(other) || sameStdout {
			return nil, fmt.Errorf("%s is named for two outputs, "+
				"or for one and the temporary file of another; give each its own file",
				describe(path, other.name))
		}
	}
	o.outputs = append(o.outputs, out)
	return out, nil
}

// differ reports whether two writers are known to be two.
func differ(a, b any) bool {
	if a == nil || b == nil {
		return false
	}
	return reflect.ValueOf(a).Comparable() && a != b
}

// change edits a claim, and reports whether any output is still wanted.
func (o *opener) change(edit func()) (wanted bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	edit()
	return slices.ContainsFunc(o.outputs, func(c *claim) bool { return c.wanted })
}

func overwritesInput(out, in *claim) error {
	return fmt.Errorf("%s is both an input and an output; write to another file",
		describe(out.name, in.name))
}

func (c *claim) overlaps(other *claim) bool {
	return anyPair(c.files, other.files, os.SameFile) || anyPair(c.places, other.places, samePlace)
}

func anyPair[T any](these, those []T, match func(a, b T) bool) bool {
	return slices.ContainsFunc(these, func(a T) bool {
		return slices.ContainsFunc(those, func(b T) bool { return match(a, b) })
	})
}

// samePlace reports whether two paths, which need not exist yet, are one.
func samePlace(a, b string) bool {
	if filepath.Base(a) != filepath.Base(b) {
		return false
	}
	folderA, errA := os.Stat(folderOf(a))
	folderB, errB := os.Stat(folderOf(b))
	bothExist := errA == nil && errB == nil
	return a == b || bothExist && os.SameFile(folderA, folderB)
}

// describe returns the first of two names for one file that is a path.
func describe(a, b string) string {
	switch {
	case a != "-":
		return a
	case b != "-":
		return b
	}
	return "standard output"
}
