package decode

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/gridmill/gridmill/internal/codec"
)

// maxDirectory bounds the list of a zip archive's members, which is held in memory.
const maxDirectory = 32 << 20

var errLongDirectory = fmt.Errorf("the zip archive's list of members is over the limit of %d MiB",
	maxDirectory>>20)

// IsZip reports whether the stream holds a zip archive.
func (s *Stream) IsZip() bool {
	return bytes.HasPrefix(s.Start, []byte("PK\x03\x04")) ||
		bytes.HasPrefix(s.Start, []byte("PK\x05\x06"))
}

// Zip returns the members of the zip archive that the stream holds, without its
// folders. [OpenZipped] opens them.
func (s *Stream) Zip() ([]*zip.File, error) {
	if s.zipped == nil {
		s.zipped = sync.OnceValues(s.listZip)
	}
	return s.zipped()
}

func (s *Stream) listZip() ([]*zip.File, error) {
	file, err := s.Random()
	if err != nil {
		return nil, err
	}
	limited := &limitedAt{file, maxDirectory}
	archive, err := zip.NewReader(limited, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no member's name is ever used as a path
		return nil, zipError(err)
	}
	limited.left = -1
	if err := checkAlone(file, len(archive.Comment)); err != nil {
		return nil, err
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	for method, c := range map[uint16]codec.Codec{12: codec.Bzip2, 93: codec.Zstd, 95: codec.Xz} {
		archive.RegisterDecompressor(method, func(r io.Reader) io.ReadCloser {
			return &lateUnpacker{codec: c, packed: r}
		})
	}
	var members []*zip.File
	room := uint64(file.Size())
	for _, member := range archive.File {
		if member.CompressedSize64 > room {
			return nil, errors.New("the zip archive is damaged: its members claim more bytes than it has")
		}
		room -= member.CompressedSize64
		if !member.FileInfo().IsDir() {
			members = append(members, member)
		}
	}
	return members, nil
}

// checkAlone makes sure that the archive whose end was found starts where the file
// does. The format lets anything stand before one, even another.
func checkAlone(file *io.SectionReader, comment int) error {
	const endSize, locatorSize, end64Size, maxTrailer = 22, 20, 56, 1 << 16
	tail := make([]byte, min(file.Size(), locatorSize+endSize+maxTrailer))
	start := file.Size() - int64(len(tail))
	if _, err := file.ReadAt(tail, start); err != nil {
		return zipError(err)
	}
	at := bytes.LastIndex(tail[:max(len(tail)-comment-endSize+4, 0)], []byte("PK\x05\x06"))
	if at < 0 {
		return zipError(zip.ErrFormat)
	}
	// The end says how long the list of members is, and where that starts.
	claimed := int64(binary.LittleEndian.Uint32(tail[at+12:])) +
		int64(binary.LittleEndian.Uint32(tail[at+16:]))
	locator := tail[max(at-locatorSize, 0):at]
	if len(locator) == locatorSize && bytes.HasPrefix(locator, []byte("PK\x06\x07")) {
		claimed = int64(binary.LittleEndian.Uint64(locator[8:])) + end64Size + locatorSize
	}
	if claimed != start+int64(at) {
		return errors.New("the zip archive is not of the size that its end says, " +
			"so it is damaged, or is several joined")
	}
	return nil
}

// OpenZipped opens a member. Its checksum is compared at its end.
func OpenZipped(member *zip.File) (io.ReadCloser, error) {
	if member.Flags&1 != 0 {
		return nil, errors.New("it is encrypted; unpack the archive first")
	}
	r, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("it is packed by method %d, such as Deflate64 or LZMA, "+
			"which cannot be read; unpack the archive first", member.Method)
	} else if err != nil {
		return nil, zipError(err)
	}
	return zipped{r}, nil
}

type zipped struct{ io.ReadCloser }

func (z zipped) Read(p []byte) (int, error) {
	n, err := z.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = zipError(err)
	}
	return n, err
}

// zipError words damage, and leaves a failure of the file beneath as it is.
func zipError(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	isCut := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
	switch {
	case errors.Is(err, zip.ErrChecksum):
		return errors.New("the zip archive is damaged: a checksum does not match")
	case corrupt || isCut || errors.Is(err, zip.ErrFormat):
		return errors.New("the zip archive is cut short or damaged")
	}
	return err
}

// A limitedAt fails once so many bytes have been read, unless that is negative.
type limitedAt struct {
	r    io.ReaderAt
	left int
}

func (l *limitedAt) ReadAt(p []byte, offset int64) (int, error) {
	if l.left >= 0 {
		if len(p) > l.left {
			return 0, errLongDirectory
		}
		l.left -= len(p)
	}
	return l.r.ReadAt(p, offset)
}

// A lateUnpacker starts its decoder at the first read, which can report a failure.
type lateUnpacker struct {
	codec    codec.Codec
	packed   io.Reader
	unpacked io.ReadCloser
}

func (l *lateUnpacker) Read(p []byte) (n int, err error) {
	if l.unpacked == nil {
		if l.unpacked, err = l.codec.Unpack(l.packed); err != nil {
			return 0, err
		}
	}
	return l.unpacked.Read(p)
}

func (l *lateUnpacker) Close() error {
	if l.unpacked == nil {
		return nil
	}
	return l.unpacked.Close()
}
