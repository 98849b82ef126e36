package input

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/stored"
)

// A file is sampled in windows spread evenly from its first byte to its last.
// Stored identities depend on these numbers.
const (
	windows    = 16
	windowSize = 4 << 10
)

// An Identity tells one file from another without reading all of it. Size and
// Sample are the same for a copy. An edit that escapes both changes Modified.
type Identity struct {
	Size     int64      `json:"size"`
	Sample   stored.Sum `json:"sample"`
	Path     string     `json:"path"` // absolute
	Modified time.Time  `json:"modified"`
}

// Identify returns the identity of the regular file at path.
func Identify(ctx context.Context, path string) (Identity, error) {
	file, err := os.Open(path)
	if err != nil {
		return Identity{}, files.OpenError(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Identity{}, files.OpenError(path, err)
	}
	var sample stored.Digest
	for i := range int64(windows) {
		start := max(i*windowSize, scale(max(info.Size()-windowSize, 0), i, windows-1))
		if err := sample.Add(ctx, file, start, start+windowSize); err != nil {
			return Identity{}, files.OpenError(path, err)
		}
	}
	absolute, _ := filepath.Abs(path) // a hint for merging, which can do without
	return Identity{info.Size(), sample.Sum(), absolute, info.ModTime().UTC()}, nil
}

// DiffersFrom says how a file's content is seen to differ from other's, or returns "".
func (id Identity) DiffersFrom(other Identity) string {
	switch {
	case id.Size != other.Size:
		return fmt.Sprintf("%s, not %s", human.Plural(id.Size, "byte"), human.Count(other.Size))
	case id.Sample != other.Sample:
		return "the same size, but other content"
	}
	return ""
}

// Identify notes the identity of each file, for [Stream.State]. That of a member is
// its archive's. The source must be [files.Rereadable].
func (s *Stream) Identify() (err error) {
	for i, f := range s.Files {
		root := f.source.Root()
		if i > 0 && s.Files[i-1].source.Root() == root {
			f.identity = s.Files[i-1].identity
		} else if f.identity, err = Identify(s.ctx, root.Name); err != nil {
			return s.cause(err)
		}
	}
	return nil
}
