package sink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/results/output"
)

// A Mark is a place in an output file, between two blocks.
type Mark struct {
	Rows     int64      `json:"rows"`
	Size     int64      `json:"size"`
	Checksum stored.Sum `json:"checksum"`
}

// Continue returns a sink that keeps marks. It writes to file, which was opened
// for path, after the rows whose bytes d has summed, and drops any later ones.
func Continue(
	file *outfile.File, path string, frame output.Frame, rows int64, d *stored.Digest,
) (*Sink, error) {
	s := &Sink{file: file, frame: frame, rows: rows, digest: d, begun: d.Size() > 0}
	s.codec, _ = codec.ByExtension(path)
	return s, file.Cut(d.Size())
}

// Mark returns the end of what a sink from [Continue] has written.
func (s *Sink) Mark() Mark { return Mark{s.rows, s.digest.Size(), s.digest.Sum()} }

// Find checks that r, the content of the named file, begins with the rows before
// m. It returns their digest.
func (m Mark) Find(ctx context.Context, name string, r io.ReaderAt) (*stored.Digest, error) {
	d := new(stored.Digest)
	if err := d.Add(ctx, r, 0, m.Size); err != nil {
		return nil, err
	}
	return d, m.Match(name, d)
}

// Match returns an error that names the file, unless d has summed the rows before m.
func (m Mark) Match(name string, d *stored.Digest) error {
	if err := m.matchSize(name, d.Size()); err != nil || d.Sum() == m.Checksum {
		return err
	}
	return fmt.Errorf("%s is damaged (it does not match its checksum)", name)
}

func (m Mark) matchSize(name string, size int64) error {
	if size != m.Size {
		return fmt.Errorf("%s is damaged (it has %s, not %s)",
			name, human.Plural(size, "byte"), human.Count(m.Size))
	}
	return nil
}

// Verify checks that the file at path holds the rows before m, and no more.
func (m Mark) Verify(ctx context.Context, path string) error {
	if err := m.VerifySize(path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = m.Find(ctx, path, file)
	return err
}

// VerifySize is as much of [Mark.Verify] as can be done without reading.
func (m Mark) VerifySize(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is missing", path)
	} else if err != nil {
		return err
	}
	return m.matchSize(path, info.Size())
}
