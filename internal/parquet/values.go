package parquet

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/tabular"
)

// A valueDecoder appends the next n values of a page to v.
type valueDecoder func(v *vector, n int) error

func (c *column) newDecoder(encoding format.Encoding, data []byte) (valueDecoder, error) {
	physical, width := c.leaf.element.Type.V, c.leaf.width
	isBytes := physical == format.ByteArray || physical == format.FixedLenByteArray
	switch {
	case len(data) == 0: // as in a page of nulls
		return plainFixed(nil, 1), nil
	case encoding == format.Plain && physical == format.Boolean:
		return booleans(&hybrid{width: 1, packed: true, bits: data, left: 8 * min(len(data), 1<<27)}), nil
	case encoding == format.Plain && width == 0:
		return plainBytes(data), nil
	case encoding == format.Plain:
		return plainFixed(data, width), nil
	case encoding == format.RLE && physical == format.Boolean:
		runs, _, err := cutSized(data)
		return booleans(&hybrid{data: runs, width: 1}), err
	case (encoding == format.PlainDictionary || encoding == format.RLEDictionary) && physical != format.Boolean: //nolint:staticcheck // older files have it
		return c.dictionary.decoder(data, width)
	case encoding == format.ByteStreamSplit && width > 0 && physical != format.Boolean:
		return byteStreams(data, width), nil
	case encoding == format.DeltaBinaryPacked && (physical == format.Int32 || physical == format.Int64):
		return deltaInts(data, width)
	case encoding == format.DeltaLengthByteArray && isBytes:
		return deltaBytes(data, width, false)
	case encoding == format.DeltaByteArray && isBytes:
		return deltaBytes(data, width, true)
	}
	return nil, fmt.Errorf("it has values of type %v in the encoding %v, which cannot be read", physical, encoding)
}

func plainFixed(data []byte, width int) valueDecoder {
	return func(v *vector, n int) error {
		if n*width > len(data) {
			return errShortPage
		}
		v.data, data = append(v.data, data[:n*width]...), data[n*width:]
		return nil
	}
}

func plainBytes(data []byte) valueDecoder {
	return func(v *vector, n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			var value []byte
			if value, data, err = cutSized(data); err == nil {
				err = v.addBytes(value)
			}
		}
		return err
	}
}

func booleans(h *hybrid) valueDecoder {
	return func(v *vector, n int) (err error) {
		v.data, err = appendLevels(v.data, h, n, 1)
		return err
	}
}

// byteStreams decodes values whose first bytes all come first, then their second, and so on.
func byteStreams(data []byte, width int) valueDecoder {
	total, next := len(data)/width, 0
	return func(v *vector, n int) error {
		if n > total-next || len(data)%width != 0 {
			return errShortPage
		}
		for end := next + n; next < end; next++ {
			for at := next; at < len(data); at += total {
				v.data = append(v.data, data[at])
			}
		}
		return nil
	}
}

// A dictionary holds the n different values of a chunk, for which pages have indexes.
type dictionary struct {
	n       int
	page    []byte
	starts  []byte // of values whose size varies: four bytes each
	indexes []uint32
}

func (d *dictionary) load(c *column, packed []byte, size, n int) (err error) {
	if d.page, err = c.memory.unpack(d.page, c.codec, nil, packed, size); err != nil {
		return err
	}
	if width := c.leaf.width; n < 0 || n > size/max(width, 1) || width == 0 && n > size/4 {
		return errShortPage
	} else if d.n = n; width > 0 {
		return nil
	}
	d.starts, err = c.memory.resize(d.starts, 4*n)
	for i, rest := 0, d.page; i < n && err == nil; i++ {
		binary.LittleEndian.PutUint32(d.starts[4*i:], uint32(size-len(rest)))
		_, rest, err = cutSized(rest)
	}
	return err
}

func (d *dictionary) decoder(data []byte, width int) (valueDecoder, error) {
	runs := &hybrid{data: data[1:], width: int(data[0])}
	if runs.width > 32 {
		return nil, damaged("an index has %d bits", runs.width)
	}
	return func(v *vector, n int) (err error) {
		var highest uint32
		if d.indexes, highest, err = appendRuns(d.indexes[:0], runs, n); err != nil || n == 0 {
			return err
		}
		if highest >= uint32(d.n) {
			return damaged("an index is not in the dictionary")
		}
		if width > 0 {
			v.data = d.appendFixed(v.data, width)
			return nil
		}
		for _, index := range d.indexes {
			value, _, _ := cutSized(d.page[binary.LittleEndian.Uint32(d.starts[4*index:]):])
			if err := v.addBytes(value); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (d *dictionary) appendFixed(dst []byte, width int) []byte {
	start, page := len(dst), d.page
	dst = slices.Grow(dst, width*len(d.indexes))[:start+width*len(d.indexes)]
	switch out := dst[start:]; width {
	case 4:
		for i, index := range d.indexes {
			*(*[4]byte)(out[4*i:]) = [4]byte(page[4*index:])
		}
	case 8:
		for i, index := range d.indexes {
			*(*[8]byte)(out[8*i:]) = [8]byte(page[8*index:])
		}
	default:
		for i, index := range d.indexes {
			copy(out[width*i:], page[width*int(index):][:width])
		}
	}
	return dst
}

// addBytes adds a value whose size varies.
func (v *vector) addBytes(value []byte) error {
	if len(value) > tabular.MaxRow || len(v.data) > maxVector {
		return tabular.ErrLargeRow
	}
	v.data = append(v.data, value...)
	v.ends = append(v.ends, int32(len(v.data)))
	return nil
}
