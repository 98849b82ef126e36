// Package terminal tells whether a person is watching a stream, and draws
// progress for them.
package terminal

import (
	"io"
	"os"

	"golang.org/x/term"
)

// Is reports whether a reader or writer is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Width returns the number of columns of a terminal, or 0 if that is not known.
func Width(stream any) (columns int) {
	if file, ok := stream.(*os.File); ok {
		columns, _, _ = term.GetSize(int(file.Fd())) // which fails where there is no terminal
	}
	return max(columns, 0)
}

// IsOutput reports whether an output may reach a terminal. It is the file at path
// or, if that is "" or "-", the writer w, for which nil is standard output.
func IsOutput(path string, w io.Writer) bool {
	if path != "" && path != "-" {
		info, err := os.Stat(path)
		return err == nil && info.Mode()&os.ModeCharDevice != 0 && path != os.DevNull
	}
	if w == nil {
		w = os.Stdout
	}
	return Is(w)
}
