package parquet

import (
	"bytes"

	"github.com/parquet-go/parquet-go/encoding/rle"
)

// maxUnordered bounds the categories that are kept though their order has no
// meaning. More than that are hardly labels, and each row group repeats them.
const maxUnordered = 64 << 10

// Categories belong to a leaf that Arrow calls a dictionary. Polars reads such a
// leaf only from indexed pages, and pandas takes the categories, and their order,
// from the page of the dictionary.
type categories struct {
	ordered bool
	values  [][]byte // as the file that was read has them
}

func (c *categories) learn(first *pageValues) {
	if !first.indexed || !c.ordered && len(first.data) > maxUnordered {
		return
	}
	data := bytes.Clone(first.data)
	for i := 1; i < len(first.offsets); i++ {
		c.values = append(c.values, data[first.offsets[i-1]:first.offsets[i]])
	}
}

// A dictionary numbers the values of a chunk that is being written.
type dictionary struct {
	numbers map[string]int32
	page    []byte // the values, in the order of their numbers
	indexes []int32
}

func newDictionary(c *categories) *dictionary {
	d := &dictionary{numbers: map[string]int32{}}
	for _, value := range c.values {
		d.number(value)
	}
	return d
}

func (d *dictionary) number(value []byte) int32 {
	n, known := d.numbers[string(value)]
	if !known {
		n = int32(len(d.numbers))
		d.numbers[string(value)] = n
		d.page = appendSized(d.page, value)
	}
	return n
}

// index replaces plain values by their encoded numbers.
func (d *dictionary) index(plain []byte) ([]byte, error) {
	d.indexes = d.indexes[:0]
	for rest := plain; len(rest) > 0; {
		var value []byte
		value, rest, _ = cutSized(rest) // measurePart has checked them
		d.indexes = append(d.indexes, d.number(value))
	}
	return new(rle.DictionaryEncoding).EncodeInt32(plain[:0], d.indexes)
}
