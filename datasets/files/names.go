package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/archive"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

func newFile(name string, arg int) *File {
	return &File{Input: results.Input{Name: name}, Arg: arg, size: -1}
}

// listFiles returns a File for each name. Puzzles that stand together among the
// names make one file, a puzzle a line.
func listFiles(source *datasets.Source) ([]*File, error) {
	names := source.Files
	if len(names) == 0 {
		names = []string{"-"}
	}
	var files []*File
	for arg := 0; arg < len(names); {
		file, rest := newFile(names[arg], arg), names[arg+1:]
		switch arg++; {
		case file.Name == "-":
			if slices.Contains(rest, "-") {
				return nil, errors.New("standard input is named twice, but can be read only once")
			}
			if file.Name, file.unnamed = "stdin", source.Reader; source.Reader == nil {
				file.unnamed = os.Stdin
			}
		case isPuzzle(file.Name):
			for arg < len(names) && isPuzzle(names[arg]) {
				arg++
			}
			file.Name, file.unnamed = "argument", strings.NewReader(strings.Join(names[file.Arg:arg], "\n"))
		}
		files = append(files, file)
	}
	return files, nil
}

func isPuzzle(name string) bool {
	if _, err := solver.ParseGrid(name); err != nil {
		return false
	}
	_, err := os.Stat(name)
	return err != nil
}

// Exists reports whether a name is that of a file or a folder, or a pattern that matches one.
func Exists(name string) bool {
	_, err := os.Stat(name)
	return matches(name) != nil || !errors.Is(err, fs.ErrNotExist) && !isPuzzle(name)
}

// matches expands a pattern that no shell has, as on Windows.
func matches(name string) []string {
	if _, err := os.Lstat(name); err == nil || !strings.ContainsAny(name, "*?[") {
		return nil
	}
	paths, _ := filepath.Glob(name) // a bad pattern is the name of a missing file
	return paths
}

// expand returns the files that a name stands for: those in a folder, those that
// match a pattern, or else the one of that name.
func expand(named *File) ([]*File, error) {
	if named.unnamed != nil {
		return []*File{named}, nil
	}
	w := walker{named: named}
	paths := matches(named.Name)
	if info, err := os.Stat(named.Name); err == nil && info.IsDir() {
		if err := w.addFolder(named.Name, info); err != nil {
			return nil, err
		}
	} else if paths == nil {
		return []*File{named}, nil
	}
	for _, path := range paths {
		if err := w.add(path); err != nil {
			return nil, err
		}
	}
	return w.files, nil
}

// A walker lists folders in the order of their names, and follows links.
type walker struct {
	named   *File
	files   []*File
	visited int
	within  []fs.FileInfo // the folders that are being listed
}

func (w *walker) add(path string) error {
	if w.visited++; len(w.files) == archive.MaxMembers || w.visited > 4*archive.MaxMembers {
		return &datasets.Error{File: w.named.Name, Err: archive.ErrManyMembers}
	}
	file := newFile(path, w.named.Arg)
	file.found, file.role = true, archive.RoleOf(filepath.Base(path))
	info, err := os.Stat(path)
	switch isFolder := err == nil && info.IsDir(); {
	case isFolder && !archive.IgnoresFolder(filepath.Base(path)):
		return w.addFolder(path, info)
	case file.role == archive.Ignored:
	case err != nil:
		return openError(path, err)
	case !info.Mode().IsRegular():
		return &datasets.Error{File: path, Err: errors.New("it is no ordinary file; name it by itself to read it")}
	}
	w.files = append(w.files, file)
	return nil
}

func (w *walker) addFolder(path string, info fs.FileInfo) error {
	if slices.ContainsFunc(w.within, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return &datasets.Error{File: path, Err: errors.New("it is a link to a folder that holds it")}
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return openError(path, err)
	}
	w.within = append(w.within, info)
	// Not filepath.Join, which would undo a ".." without looking at the disk.
	if !os.IsPathSeparator(path[len(path)-1]) {
		path += string(filepath.Separator)
	}
	for _, entry := range entries {
		if err := w.add(path + entry.Name()); err != nil {
			return err
		}
	}
	w.within = w.within[:len(w.within)-1]
	return nil
}

func openError(name string, err error) error {
	const nearlyAPuzzle = 60 // cells
	if _, cause := solver.ParseGrid(name); errors.Is(err, fs.ErrNotExist) && cellsIn(name) >= nearlyAPuzzle {
		err = fmt.Errorf("neither a file nor a puzzle (%w)", cause)
	}
	return &datasets.Error{File: name, Err: advice.WithoutPath(err)}
}

func cellsIn(name string) (n int) {
	for _, r := range name {
		if strings.ContainsRune(".0123456789_-*", r) {
			n++
		}
	}
	return n
}
