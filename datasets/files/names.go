package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// Named returns a file for each name. "-", or no name at all, stands for stdin,
// which is [os.Stdin] if nil. Puzzles that stand together among the names make one
// file, a puzzle a line.
func Named(names []string, stdin io.Reader) ([]*File, error) {
	if len(names) == 0 {
		names = []string{"-"}
	}
	if stdin == nil {
		stdin = os.Stdin
	}
	var files []*File
	for arg := 0; arg < len(names); {
		file := newFile(names[arg], arg)
		arg++
		switch {
		case file.Name == "-":
			if slices.Contains(names[arg:], "-") {
				return nil, errors.New("standard input is named twice, but can be read only once")
			}
			file.Name, file.unnamed = "stdin", stdin
		case isPuzzle(file.Name):
			for arg < len(names) && isPuzzle(names[arg]) {
				arg++
			}
			file.Name = "argument"
			file.unnamed = strings.NewReader(strings.Join(names[file.Arg:arg], "\n"))
		}
		files = append(files, file)
	}
	return files, nil
}

// Rereadable returns an error that names the first of the inputs that is
// gone once it has been read.
func Rereadable(names []string) error {
	files, err := Named(names, nil)
	if err != nil {
		return err
	}
	for _, f := range files {
		info, err := os.Stat(f.Name)
		isSpecial := err == nil && !info.Mode().IsRegular() && !info.IsDir()
		switch {
		case f.Name == "stdin" && f.unnamed != nil:
			return errors.New("needs input files, not standard input")
		case f.unnamed != nil:
			return errors.New("needs input files, not a puzzle as an argument")
		case IsDescriptor(f.Name) || isSpecial:
			return fmt.Errorf("needs input files, and %s is a pipe or a device", f.Name)
		}
	}
	return nil
}

func isPuzzle(name string) bool {
	if !datasets.IsPuzzle(name) {
		return false
	}
	_, err := os.Stat(name)
	return err != nil
}

// Exists reports whether a name is that of a file or a folder, or a pattern that matches one.
func Exists(name string) bool {
	_, err := os.Stat(name)
	return Match(name) != nil || !errors.Is(err, fs.ErrNotExist) && !isPuzzle(name)
}

// Match returns the paths that a pattern matches, which no shell has expanded, as
// on Windows. It returns nil for the name of a file.
func Match(name string) []string {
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
	l := lister{named: named}
	paths := Match(named.Name)
	if info, err := os.Stat(named.Name); err == nil && info.IsDir() {
		if err := l.addFolder(named.Name, info); err != nil {
			return nil, err
		}
	} else if paths == nil {
		return []*File{named}, nil
	}
	for _, path := range paths {
		if err := l.add(path); err != nil {
			return nil, err
		}
	}
	return l.files, nil
}

// A lister lists folders in the order of their names, and follows links.
type lister struct {
	named   *File
	files   []*File
	visited int
	within  []fs.FileInfo // the folders that are being listed
}

func (l *lister) add(path string) error {
	l.visited++
	if len(l.files) == maxFiles || l.visited > 4*maxFiles {
		return &datasets.Error{File: l.named.Name, Err: errManyFiles}
	}
	file := newFile(path, l.named.Arg)
	file.Found, file.role = true, roleOf(filepath.Base(path))
	info, err := os.Stat(path)
	switch isFolder := err == nil && info.IsDir(); {
	case isFolder && !ignoresFolder(filepath.Base(path)):
		return l.addFolder(path, info)
	case file.role == ignored:
	case err != nil:
		return OpenError(path, err)
	case !info.Mode().IsRegular():
		return &datasets.Error{
			File: path, Err: errors.New("it is no ordinary file; name it by itself to read it"),
		}
	}
	l.files = append(l.files, file)
	return nil
}

func (l *lister) addFolder(path string, info fs.FileInfo) error {
	if slices.ContainsFunc(l.within, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return &datasets.Error{File: path, Err: errors.New("it is a link to a folder that holds it")}
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return OpenError(path, err)
	}
	l.within = append(l.within, info)
	// Not filepath.Join, which would undo a ".." without looking at the disk.
	if !os.IsPathSeparator(path[len(path)-1]) {
		path += string(filepath.Separator)
	}
	for _, entry := range entries {
		if err := l.add(path + entry.Name()); err != nil {
			return err
		}
	}
	l.within = l.within[:len(l.within)-1]
	return nil
}

// OpenError words the failure to open a file.
func OpenError(name string, err error) error {
	const nearlyAPuzzle = 60 // cells
	if errors.Is(err, fs.ErrNotExist) && cellsIn(name) >= nearlyAPuzzle {
		_, cause := solver.ParseGrid(name)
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
