package parquet

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const maxFooter = 64 << 20

// A footer is the part of [format.FileMetaData] that reading needs. The whole
// would take eight times the memory for each chunk.
type footer struct {
	Schema   []format.SchemaElement `thrift:"2,required"`
	Rows     int64                  `thrift:"3,required"`
	Groups   []rowGroup             `thrift:"4,required"`
	Metadata []format.KeyValue      `thrift:"5,optional"`
	// Encryption is set if any column is encrypted.
	Encryption format.EncryptionAlgorithm `thrift:"8,optional"`
}

type rowGroup struct {
	Chunks []chunk `thrift:"1,required"`
	Rows   int64   `thrift:"3,required"`
}

// A chunk is one leaf's pages in a row group.
type chunk struct {
	File string    `thrift:"1,optional"`
	Meta chunkMeta `thrift:"3,required"`
}

type chunkMeta struct {
	Type       format.Type             `thrift:"1,required"`
	Codec      format.CompressionCodec `thrift:"4,required"`
	Levels     int64                   `thrift:"5,required"`
	Size       int64                   `thrift:"7,required"`
	Data       int64                   `thrift:"9,required"`
	Dictionary int64                   `thrift:"11,optional"`
}

func (m *chunkMeta) offset() int64 {
	if 0 < m.Dictionary && m.Dictionary < m.Data {
		return m.Dictionary
	}
	return m.Data
}

func readFooter(file *io.SectionReader) (*footer, error) {
	var tail [8]byte
	end := file.Size() - int64(len(tail))
	if _, err := file.ReadAt(tail[:], max(end, 0)); err != nil && err != io.EOF {
		return nil, err
	}
	size := int64(binary.LittleEndian.Uint32(tail[:]))
	switch {
	case string(tail[4:]) != magic:
		return nil, errors.New("the Parquet file is cut short or damaged: it does not end with a footer")
	case size > end-int64(len(magic)):
		return nil, damaged("its footer claims more bytes than the file has")
	case size > maxFooter:
		return nil, fmt.Errorf("the Parquet file's footer is over the limit of %d MiB", maxFooter>>20)
	}
	data := make([]byte, size)
	if _, err := file.ReadAt(data, end-size); err != nil {
		return nil, err
	}
	f := new(footer)
	if err := decodeThrift(new(thrift.CompactProtocol).NewReader(bytes.NewReader(data)), f); err != nil {
		return nil, damaged("its footer cannot be read (%v)", err)
	}
	if f.Encryption.Value != nil {
		return nil, errors.New("this is an encrypted Parquet file")
	}
	return f, f.checkAlone(file, end-size)
}

// checkAlone refuses files that have been joined. The last one's footer would be
// taken for that of the first, and leave as many bytes unaccounted for as stand
// before the last one. Indexes are all that leaves any in a sound file.
func (f *footer) checkAlone(file io.ReaderAt, footerAt int64) error {
	const joint, step = magic + magic + "\x15", 1 << 20
	spare := footerAt - int64(len(magic))
	for _, group := range f.Groups {
		for _, chunk := range group.Chunks {
			spare -= min(max(chunk.Meta.Size, 0), spare)
		}
	}
	buffer := make([]byte, min(spare, step)+int64(len(joint)))
	for at := int64(0); at < spare; at += step {
		n, err := file.ReadAt(buffer, at)
		if bytes.Contains(buffer[:n], []byte(joint)) {
			return errors.New("this is several Parquet files joined, which makes no Parquet file; name each, or their folder")
		} else if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

// check holds the row groups against the schema and the size of the file.
func (f *footer) check(s *schema, size int64) error {
	left := f.Rows
	for _, group := range f.Groups {
		if group.Rows < 0 || group.Rows > left || len(group.Chunks) != len(s.leaves) {
			return damaged("a row group does not agree with the footer")
		}
		left -= group.Rows
		for i, chunk := range group.Chunks {
			switch m := &chunk.Meta; {
			case chunk.File != "":
				return errors.New("this Parquet file only lists others; name those")
			case group.Rows == 0:
			case m.Type != s.leaves[i].element.Type.V || m.Levels < group.Rows || s.leaves[i].rep == 0 && m.Levels != group.Rows:
				return damaged("column %.40q does not agree with its row group", s.leaves[i].path[0])
			case m.offset() < int64(len(magic)) || m.Size < 0 || m.Size > size-m.offset():
				return damaged("column %.40q claims more bytes than the file has", s.leaves[i].path[0])
			}
		}
	}
	if left != 0 {
		return damaged("it claims %d rows, but its row groups have %d", f.Rows, f.Rows-left)
	}
	return nil
}

// decodeThrift returns only the cause of a failure, without the long path to it.
func decodeThrift(r thrift.Reader, into any) error {
	err := thrift.NewDecoder(&boundedReader{thriftReader: r}).Decode(into)
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// thriftReader can be embedded, though it has a method named Reader.
type thriftReader = thrift.Reader

// A boundedReader keeps the Thrift decoder, which follows whatever it finds,
// from exhausting the stack or the memory. It must wrap a reader of a stream: the
// decoder skips fields through methods that only one of a byte slice adds.
type boundedReader struct {
	thriftReader
	calls int
}

// descend fails if the decoder has recursed far deeper than the format goes.
// Nothing but the stack says how deep that is.
func (r *boundedReader) descend() error {
	const maxFrames = 1024
	if r.calls++; r.calls%maxFrames == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return errors.New("it is nested too deeply")
	}
	return nil
}

func (r *boundedReader) ReadField() (thrift.Field, error) {
	if err := r.descend(); err != nil {
		return thrift.Field{}, err
	}
	return r.thriftReader.ReadField()
}

func (r *boundedReader) ReadList() (thrift.List, error) {
	const maxItems = 1 << 20
	list, err := r.thriftReader.ReadList()
	if err == nil && list.Size > maxItems {
		err = errors.New("a list is too long")
	}
	return list, cmp.Or(err, r.descend())
}

var errNotInFormat = errors.New("it holds a set or a map")

func (*boundedReader) ReadSet() (thrift.Set, error) { return thrift.Set{}, errNotInFormat }

func (*boundedReader) ReadMap() (thrift.Map, error) { return thrift.Map{}, errNotInFormat }
