package files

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

// A member is a file in an archive.
type member struct {
	name string // with slashes between its folders
	size int64  // about that of its content
	role role
	// open may be called until the archive's stream is closed.
	open func() (*decode.Stream, error)
}

// listMembers lists the zip or tar archive, or the workbook, that a stream holds.
// If that is anything else, it returns false, and the stream can still be read.
func listMembers(s *decode.Stream) (members []member, isArchive bool, err error) {
	switch {
	case s.IsZip():
		if _, err := s.Zip(); err == nil && npy.IsArchive(s) {
			return nil, false, nil
		}
		members, err = zipMembers(s)
	case isTar(s.Start):
		members, err = tarMembers(s)
	default:
		return nil, false, nil
	}
	return members, true, err
}

func isTar(start []byte) bool {
	const magicAt = 257
	hasMagic := len(start) > magicAt && bytes.HasPrefix(start[magicAt:], []byte("ustar"))
	return hasMagic && bytes.Contains(start, []byte{0})
}

func newMember(s *decode.Stream, kind, name string, size int64, open func() (io.Reader, error)) member {
	name = strings.TrimPrefix(name, "./")
	return member{name, size, roleOf(name), func() (*decode.Stream, error) {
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
	{"*/data.pkl", "this is a PyTorch file, which is a pickle and is never run; " +
		"save the tensors with numpy.save"},
}

func zipMembers(s *decode.Stream) (members []member, err error) {
	files, err := s.Zip()
	if err != nil {
		return nil, err
	}
	switch book, err := workbook.Open(files); {
	case err == nil:
		return sheets(s, book), nil
	case !errors.Is(err, workbook.ErrNone):
		return nil, err
	}
	for _, document := range documents {
		matches := func(f *zip.File) bool {
			is, _ := path.Match(document.member, f.Name)
			return is
		}
		if slices.ContainsFunc(files, matches) {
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

func sheets(s *decode.Stream, book *workbook.Book) (members []member) {
	for _, sheet := range book.Sheets {
		const markupPerByte = 3
		open := func() (io.Reader, error) { return book.Text(sheet) }
		m := newMember(s, "xlsx", sheet.Name, sizeOf(sheet.File)/markupPerByte, open)
		m.role = optional
		members = append(members, m)
	}
	return members
}

var (
	errNotRegular = errors.New("it is a link, or else no ordinary file; unpack the archive first")
	errAfterTar   = errors.New("the tar archive goes on after its end, so it is damaged, " +
		"or is several joined")
	errTar = errors.New("the tar archive is cut short or damaged")
)

func tarMembers(s *decode.Stream) (members []member, err error) {
	const block, maxNames = 512, 32 << 20
	file, err := s.Random()
	if err != nil {
		return nil, err
	}
	rest := io.NewSectionReader(file, 0, file.Size())
	r := tar.NewReader(rest)
	var names int // the bytes in all their names
	var end int64 // of the last member, with its padding
	for len(members) <= maxFiles {
		header, err := r.Next()
		start, _ := rest.Seek(0, io.SeekCurrent)
		switch {
		case err == io.EOF && start >= end+block:
			return members, onlyPadding(rest)
		case err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, tar.ErrHeader):
			return nil, errTar // a whole one ends with a block of zeros
		case errors.Is(err, tar.ErrFieldTooLong):
			return nil, errors.New("the header of a member is over the limit of 1 MiB")
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, err
		}
		size, regular := header.Size, header.Typeflag == tar.TypeReg && !isSparse(header)
		end = start
		if regular {
			end += (min(size, file.Size()) + block - 1) / block * block
		}
		if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		names += len(header.Name)
		if names > maxNames {
			return nil, fmt.Errorf("the names of its members are over the limit of %d MiB", maxNames>>20)
		}
		open := func() (io.Reader, error) {
			if !regular {
				return nil, errNotRegular
			}
			return io.NewSectionReader(file, start, size), nil
		}
		members = append(members, newMember(s, "tar", strings.Clone(header.Name), end-start, open))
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
