package output

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"slices"

	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

const maxStepNumbers = solver.NumCells * column.StepSize

// A binaryFormat has a type for each column, and a row that is each value in turn.
type binaryFormat struct {
	hasNulls    bool
	appendField func(dst []byte, f *Field, row *column.Row, cells Cells) ([]byte, error)
	newWriter   func(w io.Writer, fields []Field) (io.WriteCloser, error)
}

func (b binaryFormat) encoder(fields []Field) *Encoder {
	if slices.ContainsFunc(fields, func(f Field) bool { return f.Tagged }) {
		return b.spoolingEncoder(fields)
	}
	assemble := func(w io.Writer) (io.WriteCloser, error) { return b.newWriter(w, fields) }
	appendRow := func(dst []byte, row *column.Row, cells Cells) (_ []byte, err error) {
		for i := 0; i < len(fields) && err == nil; i++ {
			dst, err = b.appendField(dst, &fields[i], row, cells)
		}
		return dst, err
	}
	return &Encoder{Frame: Frame{Assemble: assemble}, Append: appendRow}
}

// In a spool, each value and each run of rows follows its size.
const (
	sizeSize = 4
	nullSize = math.MaxUint32
)

// spoolingEncoder is for a table in which the last row can still change a column's type.
// The rows wait in a temporary file: tagged cells as they are, and the others encoded.
func (b binaryFormat) spoolingEncoder(fields []Field) *Encoder {
	assemble := func(w io.Writer) (io.WriteCloser, error) {
		file, err := outfile.Scratch()
		if err != nil {
			return nil, err
		}
		return &spool{
			binaryFormat: b, fields: fields, censuses: make([]census, len(fields)),
			file: file, buffer: bufio.NewWriter(file), out: w,
		}, nil
	}
	appendRow := func(dst []byte, row *column.Row, cells Cells) (_ []byte, err error) {
		for i := 0; i < len(fields) && err == nil; i++ {
			f, head := &fields[i], len(dst)
			dst = binary.LittleEndian.AppendUint32(dst, nullSize)
			if f.Tagged {
				cell := cells(f.Cell)
				if cell == nil {
					continue
				}
				dst = append(dst, cell...)
			} else {
				dst, err = b.appendField(dst, f, row, cells)
			}
			binary.LittleEndian.PutUint32(dst[head:], uint32(len(dst)-head-sizeSize))
		}
		return dst, err
	}
	return &Encoder{Frame: Frame{Assemble: assemble}, Append: appendRow}
}

// A spool takes the rows of a spooling encoder, and writes the file when it is closed.
type spool struct {
	binaryFormat
	fields   []Field
	censuses []census
	file     *os.File
	buffer   *bufio.Writer
	out      io.Writer
}

func cutValue(rows []byte) (value, rest []byte) {
	size := binary.LittleEndian.Uint32(rows)
	if size == nullSize {
		return nil, rows[sizeSize:]
	}
	return rows[sizeSize:][:size], rows[sizeSize:][size:]
}

func (s *spool) Write(rows []byte) (int, error) {
	for rest := rows; len(rest) > 0; {
		for i := range s.fields {
			var value []byte
			value, rest = cutValue(rest)
			if s.fields[i].Tagged {
				s.censuses[i].add(&s.fields[i], value)
			}
		}
	}
	if err := binary.Write(s.buffer, binary.LittleEndian, uint32(len(rows))); err != nil {
		return 0, err
	}
	return s.buffer.Write(rows)
}

// Discard frees the spool of a job that has failed.
func (s *spool) Discard() { s.file.Close() }

func (s *spool) Close() error {
	defer s.file.Close()
	if err := s.buffer.Flush(); err != nil {
		return err
	}
	out, err := s.newWriter(s.out, s.settle())
	if err != nil {
		return err
	}
	return errors.Join(s.replay(out), out.Close())
}

// settle gives each tagged field its type, and returns the fields of the file.
func (s *spool) settle() (written []Field) {
	s.fields = slices.Clone(s.fields)
	for i := range s.fields {
		f := &s.fields[i]
		if f.Tagged {
			f.Type = s.censuses[i].settle(s.hasNulls)
		}
		written = append(written, *f)
		if s.needsMask(i) {
			written = append(written, Field{Name: s.maskName(f.Name), Type: column.Boolean})
		}
	}
	return written
}

// needsMask reports whether only a further column can tell a field's nulls from its values.
func (s *spool) needsMask(i int) bool {
	kind := s.fields[i].Type
	showsNulls := s.hasNulls || kind == column.Float || kind == column.Steps
	return s.censuses[i].null && !showsNulls
}

func (s *spool) maskName(name string) string {
	name += "_is_null"
	for slices.ContainsFunc(s.fields, func(f Field) bool { return f.Name == name }) {
		name += "_"
	}
	return name
}

func (s *spool) replay(out io.Writer) error {
	in := bufio.NewReader(io.NewSectionReader(s.file, 0, math.MaxInt64))
	var rows, encoded []byte
	for {
		var size uint32
		err := binary.Read(in, binary.LittleEndian, &size)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		rows = slices.Grow(rows[:0], int(size))[:size]
		if _, err := io.ReadFull(in, rows); err != nil {
			return err
		}
		if encoded, err = s.appendRows(encoded[:0], rows); err != nil {
			return err
		}
		if _, err := out.Write(encoded); err != nil {
			return err
		}
	}
}

func (s *spool) appendRows(dst, rows []byte) (_ []byte, err error) {
	var value, text []byte
	cells := func(int) []byte { return text }
	mask := &Field{Type: column.Boolean}
	for i := 0; len(rows) > 0 && err == nil; i = (i + 1) % len(s.fields) {
		value, rows = cutValue(rows)
		if !s.fields[i].Tagged {
			dst = append(dst, value...)
			continue
		}
		_, text = Untag(value)
		dst, err = s.appendField(dst, &s.fields[i], nil, cells)
		if err == nil && s.needsMask(i) {
			text = falseText
			if value == nil {
				text = trueText
			}
			dst, err = s.appendField(dst, mask, nil, cells)
		}
	}
	return dst, err
}

var trueText, falseText = []byte("true"), []byte("false")
