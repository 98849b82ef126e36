package parquet

import (
	"encoding/binary"

	"github.com/gridmill/gridmill/internal/tabular"
)

// A deltas decodes integers from their differences. These stand in blocks, each
// with the least of its differences, and then the rest of each, packed in
// miniblocks that have a width of their own.
type deltas struct {
	data        []byte
	miniblocks  uint64 // in a block
	size        uint64 // of a miniblock, in numbers
	left        uint64 // numbers in all
	started     bool
	last, least int64
	widths      []byte // of the miniblocks that the block has left
	bits        []byte // of this miniblock
	width       uint64 // of its numbers
	taken       uint64 // how many of them have been read
}

func newDeltas(data []byte) (*deltas, error) {
	const maxBlock = 1 << 20
	var header [3]uint64
	for i := range header {
		var n int
		if header[i], n = binary.Uvarint(data); n <= 0 {
			return nil, errShortPage
		}
		data = data[n:]
	}
	first, n := binary.Varint(data)
	block, miniblocks := header[0], header[1]
	if n <= 0 || block == 0 || block > maxBlock || miniblocks == 0 || miniblocks > block || block%(8*miniblocks) != 0 {
		return nil, damaged("a page of differences has a bad header")
	}
	size := block / miniblocks
	return &deltas{data: data[n:], miniblocks: miniblocks, size: size, left: header[2], last: first, taken: size}, nil
}

func (d *deltas) nextMiniblock() error {
	if len(d.widths) == 0 {
		least, n := binary.Varint(d.data)
		if n <= 0 || uint64(len(d.data)-n) < d.miniblocks {
			return errShortPage
		}
		d.least, d.widths, d.data = least, d.data[n:][:d.miniblocks], d.data[n:][d.miniblocks:]
	}
	d.width, d.widths, d.taken = uint64(d.widths[0]), d.widths[1:], 0
	// Some writers leave out the padding of the last one.
	size := min(d.size*d.width/8, uint64(len(d.data)))
	if d.width > 64 || 8*size < min(d.size, d.left)*d.width {
		return errShortPage
	}
	d.bits, d.data = d.data[:size], d.data[size:]
	return nil
}

func (d *deltas) next() (int64, error) {
	switch {
	case d.left == 0:
		return 0, errShortPage
	case !d.started:
		d.started, d.left = true, d.left-1
		return d.last, nil
	case d.taken == d.size:
		if err := d.nextMiniblock(); err != nil {
			return 0, err
		}
	}
	var window [9]byte
	bit := d.taken * d.width
	copy(window[:], d.bits[bit/8:])
	rest := binary.LittleEndian.Uint64(window[:])>>(bit%8) | uint64(window[8])<<(64-bit%8)
	d.last += d.least + int64(rest&(1<<d.width-1))
	d.taken, d.left = d.taken+1, d.left-1
	return d.last, nil
}

// after returns what follows the numbers, none of which has been read.
func (d deltas) after() ([]byte, error) {
	for d.left -= min(d.left, 1); d.left > 0; d.left -= min(d.left, d.size) {
		if err := d.nextMiniblock(); err != nil {
			return nil, err
		}
	}
	return d.data, nil
}

func deltaInts(data []byte, width int) (valueDecoder, error) {
	d, err := newDeltas(data)
	return func(v *vector, n int) error {
		for range n {
			value, err := d.next()
			if err != nil {
				return err
			}
			v.data = binary.LittleEndian.AppendUint64(v.data, uint64(value))[:len(v.data)+width]
		}
		return nil
	}, err
}

// cutDeltas cuts a list of lengths from the start of data.
func cutDeltas(data []byte) (d *deltas, rest []byte, err error) {
	if d, err = newDeltas(data); err == nil {
		rest, err = d.after()
	}
	return d, rest, err
}

// deltaBytes decodes values that follow their lengths. If they are prefixed, a
// list before those says how much of the last value each starts with.
func deltaBytes(data []byte, width int, prefixed bool) (_ valueDecoder, err error) {
	var prefixes, lengths *deltas
	if prefixed {
		if prefixes, data, err = cutDeltas(data); err != nil {
			return nil, err
		}
	}
	lengths, data, err = cutDeltas(data)
	var value []byte
	return func(v *vector, n int) error {
		for range n {
			var prefix int64
			length, err := lengths.next()
			if err == nil && prefixed {
				prefix, err = prefixes.next()
			}
			kept, added := int(int32(prefix)), int(int32(length))
			switch {
			case err != nil || kept < 0 || kept > len(value) || added < 0 || added > len(data) || width > 0 && kept+added != width:
				return errShortPage
			case kept+added > tabular.MaxRow:
				return tabular.ErrLargeRow
			}
			if value, data = append(value[:kept], data[:added]...), data[added:]; width > 0 {
				v.data = append(v.data, value...)
			} else if err := v.addBytes(value); err != nil {
				return err
			}
		}
		return nil
	}, err
}
