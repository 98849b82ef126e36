package parquet

import (
	"cmp"
	"errors"
	"io"
	"runtime"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

// decodeThrift reads a footer or the header of a page. The library sees neither before
// this has, since a stack overflow cannot be recovered from.
func decodeThrift(r io.Reader, into any) error {
	bounded := &boundedReader{thriftReader: new(thrift.CompactProtocol).NewReader(r)}
	return thrift.NewDecoder(bounded).Decode(into)
}

// thriftReader can be embedded, though it has a method named Reader.
type thriftReader = thrift.Reader

// A boundedReader keeps the Thrift decoder, which follows whatever it finds, from
// exhausting the stack or the memory. It must wrap a reader of a stream: the decoder
// skips fields through methods that only one of a byte slice adds.
type boundedReader struct {
	thriftReader
	calls int
}

// descend fails if the decoder has recursed far deeper than the format goes.
// Nothing but the stack says how deep that is.
func (r *boundedReader) descend() error {
	const maxFrames = 1024
	r.calls++
	if r.calls%maxFrames == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return errors.New("it is nested too deeply")
	}
	return nil
}

func (r *boundedReader) ReadField() (thrift.Field, error) {
	field, err := r.thriftReader.ReadField()
	return field, cmp.Or(err, r.descend())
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

func encodeThrift(value any) ([]byte, error) {
	return thrift.Marshal(new(thrift.CompactProtocol), value)
}
