package sink

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/internal/outfile"
)

// discard frees what the output of a failed job holds.
func (s *Sink) discard() {
	s.file.Discard()
	if spool, ok := s.assembler.(interface{ Discard() }); ok {
		spool.Discard()
	} else if s.assembler != nil {
		_ = s.assembler.Close()
	}
}

// An Unfinished error ends a job whose rows so far are worth having.
type Unfinished struct{ Err error }

func (e Unfinished) Error() string { return e.Err.Error() }
func (e Unfinished) Unwrap() error { return e.Err }

// Close ends the outputs of a job that ended with err, and returns the job's error.
// Finished outputs take their names together, and failed ones are removed. Those of
// an interrupted job are kept, each a valid file, and the error says where the first is.
func Close(err error, sinks ...*Sink) error {
	_, unfinished := errors.AsType[Unfinished](err)
	keep := unfinished || IsInterruption(err)
	var files []*outfile.File
	var endErr error
	for _, s := range sinks {
		defer s.file.Discard()
		files = append(files, s.file)
		if err == nil || keep {
			endErr = cmp.Or(endErr, s.End())
		} else {
			s.discard()
		}
	}
	switch {
	case err == nil && endErr == nil:
		return outfile.Commit(files...)
	case !keep || endErr != nil || len(sinks) == 0:
		return cmp.Or(err, endErr)
	}
	var first string
	for _, file := range files {
		where, keepErr := file.Keep()
		first = cmp.Or(first, where)
		if keepErr != nil {
			return keepErr
		}
	}
	if unfinished {
		return fmt.Errorf("%w (those found are kept in %s)", err, first)
	}
	return &outfile.Interrupted{Err: err, Rows: sinks[0].rows, Path: first}
}

// IsInterruption reports whether err comes from the end of a context.
func IsInterruption(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
