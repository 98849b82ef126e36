// Package advice lets an error name the options that caused it or would mend it,
// in the words of whoever reads it. A Go program sees the name of a field, as in
// "choose one with PuzzleColumn", and the command spells the same error with its flags.
package advice

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// An Option is the name of a field in a config, such as "PuzzleColumn".
type Option string

// Errorf is [fmt.Errorf] for a message with an [Option] among its arguments.
func Errorf(format string, args ...any) error {
	return &advised{fmt.Errorf(format, args...), format, args}
}

type advised struct {
	error
	format string
	args   []any
}

func (e *advised) Unwrap() error { return e.error }

// Rename returns err with one option in place of another. It is for a caller that
// has passed an option of its own on under another name.
func Rename(err error, from, to Option) error { return &renamed{err, from, to} }

type renamed struct {
	err      error
	from, to Option
}

func (e *renamed) Error() string { return Message(e, func(o Option) string { return string(o) }) }
func (e *renamed) Unwrap() error { return e.err }

// Message returns the text of err, with each option in it as spell has it.
func Message(err error, spell func(Option) string) string {
	switch e := err.(type) { //nolint:errorlint // this walks the chain itself
	case *renamed:
		return Message(e.err, func(o Option) string {
			if o == e.from {
				o = e.to
			}
			return spell(o)
		})
	case *advised:
		args := slices.Clone(e.args)
		for i, arg := range args {
			switch arg := arg.(type) {
			case Option:
				args[i] = spell(arg)
			case error:
				args[i] = errors.New(Message(arg, spell))
			}
		}
		return fmt.Errorf(e.format, args...).Error()
	}
	text, causes := err.Error(), []error{errors.Unwrap(err)}
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		causes = several.Unwrap()
	}
	for _, cause := range causes {
		if cause != nil {
			text = strings.Replace(text, cause.Error(), Message(cause, spell), 1)
		}
	}
	return text
}

// WithoutPath returns the cause of a file's error, for a message that names the file itself.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
