// Package archive lists the members of zip and tar archives, and the sheets of
// workbooks. Nothing is ever unpacked under a member's own name.
package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/workbook"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/npy"
)

// MaxMembers is the greatest number of files in an archive or a folder, with
// those in the archives inside it.
const MaxMembers = 100_000

// ErrManyMembers refuses more than that.
var ErrManyMembers = errors.New("it holds over 100,000 files, which is the limit")

// A Member is a file in an archive.
type Member struct {
	// Name has slashes between its folders.
	Name string
	// Size is about that of its content.
	Size int64
	Role Role
	// Open may be called until the archive's stream is closed.
	Open func() (*decode.Stream, error)
}

// Members lists the archive that a stream holds. If that is anything else, it
// returns false, and the stream can still be read.
func Members(s *decode.Stream) (members []Member, isArchive bool, err error) {
	const magicAt = 257
	switch {
	case s.IsZip():
		if _, err := s.Zip(); err == nil && npy.IsArchive(s) {
			return nil, false, nil
		}
		members, err = zipMembers(s)
	case len(s.Start) > magicAt && bytes.HasPrefix(s.Start[magicAt:], []byte("ustar")) && bytes.Contains(s.Start, []byte{0}):
		members, err = tarMembers(s)
	default:
		return nil, false, nil
	}
	if len(members) > MaxMembers {
		return nil, true, ErrManyMembers
	}
	return members, true, err
}

func newMember(s *decode.Stream, kind, name string, size int64, open func() (io.Reader, error)) Member {
	name = strings.TrimPrefix(name, "./")
	return Member{name, size, RoleOf(name), func() (*decode.Stream, error) {
		r, err := open()
		if err != nil {
			return nil, err
		}
		return s.Member(r, kind)
	}}
}

// documents are kinds of file that are zip archives, by the name of a member.
var documents = []struct{ member, refusal string }{
	{"xl/workbook.bin", "this is a binary Excel workbook (xlsb); save it as xlsx or CSV"},
	{"[[]Content_Types].xml", "this is an Office document, and no workbook"},
	{"META-INF/manifest.xml", "this is an OpenDocument spreadsheet or text; save it as xlsx or CSV"},
	{"*/data.pkl", "this is a PyTorch file, which is a pickle and is never run; save the tensors with numpy.save"},
}

func zipMembers(s *decode.Stream) (members []Member, err error) {
	files, err := s.Zip()
	if err != nil {
		return nil, err
	}
	if workbook.Is(files) {
		return sheets(s, files)
	}
	for _, document := range documents {
		if slices.ContainsFunc(files, func(f *zip.File) bool { is, _ := path.Match(document.member, f.Name); return is }) {
			return nil, errors.New(document.refusal)
		}
	}
	for _, file := range files {
		name := strings.ReplaceAll(file.Name, `\`, "/") // as some programs on Windows write it
		members = append(members, newMember(s, "zip", name, sizeOf(file), func() (io.Reader, error) {
			if file.Mode()&fs.ModeSymlink != 0 {
				return nil, errNotRegular
			}
			return decode.OpenZipped(file)
		}))
	}
	return members, nil
}

// sizeOf bounds what a member claims, so that sizes can be added up.
func sizeOf(file *zip.File) int64 { return int64(min(file.UncompressedSize64, math.MaxInt64>>24)) }

func sheets(s *decode.Stream, files []*zip.File) (members []Member, err error) {
	book, err := workbook.Open(files)
	if err != nil {
		return nil, err
	}
	for _, sheet := range book.Sheets {
		const markupPerByte = 3
		member := newMember(s, "xlsx", sheet.Name, sizeOf(sheet.File)/markupPerByte, func() (io.Reader, error) { return book.Text(sheet) })
		member.Role = Optional
		members = append(members, member)
	}
	return members, nil
}

var (
	errNotRegular = errors.New("it is a link, or else no ordinary file; unpack the archive first")
	errAfterTar   = errors.New("the tar archive goes on after its end, so it is damaged, or is several joined")
	errTar        = errors.New("the tar archive is cut short or damaged")
)

func tarMembers(s *decode.Stream) (members []Member, err error) {
	const block, maxNames = 512, 32 << 20
	file, err := s.Random()
	if err != nil {
		return nil, err
	}
	rest := io.NewSectionReader(file, 0, file.Size())
	for r, names, end := tar.NewReader(rest), 0, int64(0); len(members) <= MaxMembers; {
		header, err := r.Next()
		start, _ := rest.Seek(0, io.SeekCurrent)
		switch {
		case err == io.EOF && start >= end+block:
			return members, onlyPadding(rest)
		case err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, tar.ErrHeader) || errors.Is(err, tar.ErrFieldTooLong):
			return nil, errTar // a whole one ends with a block of zeros
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, err
		}
		size, regular := header.Size, header.Typeflag == tar.TypeReg && !isSparse(header)
		if end = start; regular {
			end += (min(size, file.Size()) + block - 1) / block * block
		}
		if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		if names += len(header.Name); names > maxNames {
			return nil, fmt.Errorf("the names of its members are over the limit of %d MiB", maxNames>>20)
		}
		members = append(members, newMember(s, "tar", strings.Clone(header.Name), end-start, func() (io.Reader, error) {
			if !regular {
				return nil, errNotRegular
			}
			return io.NewSectionReader(file, start, size), nil
		}))
	}
	return members, nil
}

// onlyPadding refuses anything but zeros after the end of a tar archive.
func onlyPadding(rest io.Reader) error {
	for buffer := make([]byte, 32<<10); ; {
		n, err := rest.Read(buffer)
		switch {
		case bytes.Count(buffer[:n], []byte{0}) < n:
			return errAfterTar
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

func isSparse(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return false
}
