// Package sink is where a job's blocks go: a file that is written safely and
// compressed as its name asks, or standard output.
package sink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/digest"
	"github.com/gridmill/gridmill/results"
)

// A Sink takes a job's output, in order. It must be closed.
type Sink struct {
	file   *outfile.File
	packer codec.Packer
	rows   int64
	digest *digest.Digest // of the file so far; nil unless it was continued
}

// Open starts the output that out's Path and Writer name, unless it is one of
// source's files, and writes head to it.
func Open(ctx context.Context, out results.Output, source datasets.Source, head []byte) (*Sink, error) {
	if out.Writer == nil {
		out.Writer = os.Stdout
	}
	if err := Distinct(source, out.Writer, cmp.Or(out.Path, "-")); err != nil {
		return nil, err
	}
	file, err := outfile.Create(ctx, out.Path, out.Writer)
	if err != nil {
		return nil, err
	}
	s := &Sink{file: file}
	s.packer.Codec, _ = codec.ByExtension(out.Path)
	// Even an empty head is packed, since an empty file is not valid gzip.
	if err := s.WriteText(head, 0); err != nil {
		file.Discard()
		return nil, err
	}
	return s, nil
}

// Distinct refuses outputs that would overwrite one of source's files.
func Distinct(source datasets.Source, stdout io.Writer, outputs ...string) error {
	if source.Reader == nil {
		source.Reader = os.Stdin
	}
	if len(source.Files) == 0 {
		source.Files = []string{"-"}
	}
	return outfile.Distinct(source.Files, outputs, source.Reader, stdout)
}

// NewPacker returns a packer for one worker, whose results suit [Sink.Write].
func (s *Sink) NewPacker() *codec.Packer { return &codec.Packer{Codec: s.packer.Codec} }

// Write writes a packed block that holds that many rows.
func (s *Sink) Write(packed []byte, rows int) error {
	if len(packed) == 0 {
		return nil
	}
	if _, err := s.file.Write(packed); err != nil {
		return err
	}
	if s.rows += int64(rows); s.digest != nil {
		_, _ = s.digest.Write(packed)
	}
	return nil
}

// WriteText packs and writes text that no worker has packed.
func (s *Sink) WriteText(text []byte, rows int) error {
	if s.packer.Codec != codec.None {
		text = slices.Clone(text) // Pack overwrites it
	}
	packed, err := s.packer.Pack(text)
	if err != nil {
		return err
	}
	return s.Write(packed, rows)
}

// Close ends the output of a job that ended with err, and returns the job's
// error. A finished output takes its name, an interrupted one is kept and the
// error says where, and a failed one is removed.
func (s *Sink) Close(err error) error {
	switch {
	case err == nil:
		return s.file.Commit()
	case !IsInterruption(err):
		s.file.Discard()
		return err
	}
	where, keepErr := s.file.Keep()
	if keepErr != nil {
		return keepErr
	}
	return &interrupted{err, fmt.Sprintf("interrupted: %s finished and kept in %s", human.Plural(s.rows, "row"), where)}
}

// Keep ends an unfinished output whose rows are worth having, and returns where
// they are. It stands in for Close.
func (s *Sink) Keep() (where string, err error) { return s.file.Keep() }

// IsInterruption reports whether err comes from the end of a context.
func IsInterruption(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// An interrupted error says where the finished rows are.
type interrupted struct {
	cause   error
	message string
}

func (e *interrupted) Error() string { return e.message }
func (e *interrupted) Unwrap() error { return e.cause }
