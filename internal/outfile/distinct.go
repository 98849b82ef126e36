package outfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Distinct refuses outputs that would overwrite an input or each other, under
// any name. Among the inputs "-" stands for stdin, and among the outputs for
// stdout; either may have been redirected to a file. Empty names are ignored.
func Distinct(inputs, outputs []string, stdin, stdout any) error {
	for i, out := range outputs {
		if out == "" {
			continue
		}
		written := []fs.FileInfo{identify(out, stdout)}
		if out != "-" {
			written = append(written, identify(Beside(out, PartialSuffix), nil))
		}
		for _, in := range inputs {
			if read := identify(in, stdin); same(read, written...) {
				return fmt.Errorf("%s is both an input and an output; write to another file", describe(out, in))
			}
		}
		for _, other := range outputs[:i] {
			if same(identify(other, stdout), written...) || other != "" && samePlace(other, out) {
				return fmt.Errorf("%s is named for two outputs; give each its own file", describe(out, other))
			}
		}
	}
	return nil
}

// identify returns the regular file that path names, or nil.
func identify(path string, standard any) fs.FileInfo {
	if path == "-" {
		file, _ := standard.(*os.File)
		return regularFile(file)
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

// regularFile describes file, or returns nil if it is a pipe, a device or nil.
func regularFile(file *os.File) fs.FileInfo {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

func same(file fs.FileInfo, others ...fs.FileInfo) bool {
	for _, other := range others {
		if file != nil && other != nil && os.SameFile(file, other) {
			return true
		}
	}
	return false
}

// samePlace reports whether two outputs, which need not exist yet, are one.
func samePlace(a, b string) bool {
	if a == "-" || b == "-" || isDirect(a) {
		return a == "-" && b == "-"
	}
	a, b = resolve(a), resolve(b)
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(folderA, folderB) && filepath.Base(a) == filepath.Base(b)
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
