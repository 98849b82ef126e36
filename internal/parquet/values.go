package parquet

import (
	"slices"

	pq "github.com/parquet-go/parquet-go"

	"github.com/gridmill/gridmill/internal/tabular"
)

var errFewValues = damaged("it has fewer values than it claims")

// pageValues are the decoded values of a page, without its nulls.
type pageValues struct {
	// data holds them, or those of the dictionary. If their size varies, offsets
	// says where each starts and where the last ends.
	data    []byte
	offsets []uint32
	indexed bool
	indexes []int32 // into the dictionary

	next, count int
}

func valuesOf(page pq.Page, leaf *node) (p pageValues) {
	values := page.Data()
	if dictionary := page.Dictionary(); dictionary != nil {
		p.indexed, p.indexes = true, values.Int32()
		values = dictionary.Page().Data()
	}
	p.data, p.offsets = values.Data()
	p.data = slices.Clip(p.data)
	if leaf.typ == tabular.Boolean {
		p.data = unpackBits(p.data)
	}
	switch {
	case p.indexed:
		p.count = len(p.indexes)
	case leaf.width > 0:
		p.count = len(p.data) / leaf.width
	default:
		p.count = max(len(p.offsets)-1, 0)
	}
	return p
}

func unpackBits(packed []byte) []byte {
	bits := make([]byte, 8*len(packed))
	for i := range bits {
		bits[i] = packed[i/8] >> (i % 8) & 1
	}
	return bits
}

// appendTo appends the next n values to v.
func (p *pageValues) appendTo(v *vector, n int) error {
	from, to, width := p.next, p.next+n, v.leaf.width
	if to > p.count {
		return errFewValues
	}
	p.next = to
	switch {
	case width > 0 && !p.indexed:
		v.data = append(v.data, p.data[from*width:to*width]...)
	case width > 0:
		v.data = appendIndexed(v.data, p.data, p.indexes[from:to], width)
	case !p.indexed && n > 0 && p.offsets[to]-p.offsets[from] <= tabular.BatchSize:
		v.addRun(p.data, p.offsets[from:to+1])
	default:
		for i := from; i < to; i++ {
			if err := v.addBytes(p.bytes(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

// bytes returns value i, whose size varies.
func (p *pageValues) bytes(i int) []byte {
	if p.indexed {
		i = int(p.indexes[i])
	}
	return p.data[p.offsets[i]:p.offsets[i+1]]
}

func appendIndexed(dst, dictionary []byte, indexes []int32, width int) []byte {
	start, size := len(dst), width*len(indexes)
	dst = slices.Grow(dst, size)[:start+size]
	switch out := dst[start:]; width {
	case 4:
		for i, index := range indexes {
			*(*[4]byte)(out[4*i:]) = [4]byte(dictionary[4*index:])
		}
	case 8:
		for i, index := range indexes {
			*(*[8]byte)(out[8*i:]) = [8]byte(dictionary[8*index:])
		}
	default:
		for i, index := range indexes {
			copy(out[width*i:], dictionary[width*int(index):][:width])
		}
	}
	return dst
}

// addBytes adds a value whose size varies.
func (v *vector) addBytes(value []byte) error {
	if len(value) > maxRow || len(v.data) > maxVector {
		return errLargeRow
	}
	v.data = append(v.data, value...)
	v.ends = append(v.ends, int32(len(v.data)))
	return nil
}

// addRun adds values that lie side by side, from each offset to the next.
func (v *vector) addRun(data []byte, offsets []uint32) {
	shift := int32(len(v.data)) - int32(offsets[0])
	v.data = append(v.data, data[offsets[0]:offsets[len(offsets)-1]]...)
	for _, end := range offsets[1:] {
		v.ends = append(v.ends, int32(end)+shift)
	}
}
