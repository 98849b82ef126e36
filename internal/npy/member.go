package npy

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/internal/decode"
)

// A memberReader reads a member of a zip archive at offsets that mostly rise.
// It reads every byte on the way, so that the checksum is compared at the end.
type memberReader struct {
	stream *decode.Stream
	member *zip.File
	jumps  bool // the offsets do not rise, so it reads from a copy

	r      io.ReadCloser
	offset int64
	copied io.ReaderAt
}

func (m *memberReader) ReadAt(p []byte, offset int64) (n int, err error) {
	if m.copied != nil {
		return m.copied.ReadAt(p, offset)
	}
	if m.r == nil || offset < m.offset {
		m.close()
		if m.r, err = decode.OpenZipped(m.member); err != nil {
			return 0, err
		}
	}
	if m.jumps {
		copied, err := m.stream.Spool(m.r)
		if err != nil {
			return 0, err
		}
		m.copied = copied
		return copied.ReadAt(p, offset)
	}
	if _, err := io.CopyN(io.Discard, m.r, offset-m.offset); err != nil {
		return 0, err
	}
	if err := readFull(m.r, p); err != nil {
		return 0, err
	}
	m.offset = offset + int64(len(p))
	if uint64(m.offset) == m.member.UncompressedSize64 {
		_, err = io.Copy(io.Discard, m.r)
	}
	return len(p), err
}

func (m *memberReader) close() {
	if m.r != nil {
		m.r.Close()
	}
	m.r, m.offset = nil, 0
}

// maxNotes bounds the notes of an archive, which stay in memory.
const maxNotes = 64 << 20

// A note is a member that goes into a copy of its archive as it is.
type note struct {
	name string
	data []byte
}

func (n note) open() io.Reader { return bytes.NewReader(n.data) }

func loadNotes(arrays []*Array) (notes []note, err error) {
	room := uint64(maxNotes)
	for _, a := range arrays {
		if a.member.UncompressedSize64 > room {
			return nil, fmt.Errorf("the arrays without an axis are over the limit of %d MiB",
				maxNotes>>20)
		}
		room -= a.member.UncompressedSize64
		r, err := decode.OpenZipped(a.member)
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(r)
		r.Close()
		if err != nil {
			return nil, err
		}
		notes = append(notes, note{a.Name(), data})
	}
	return notes, nil
}
