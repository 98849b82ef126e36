package codec

import (
	"encoding/binary"
	"slices"
)

const (
	// maxCodeBits lets the codes of eight characters fit a word, beside seven bits that wait.
	maxCodeBits = 7
	// maxSymbols is how many different characters so short a code still suits.
	maxSymbols = 32
	// tooLong is more than the length of any eight real codes.
	tooLong = 8*maxCodeBits + 1
)

// A code is that of one character, or of two.
type code struct {
	bits   uint16
	length uint8
}

// noCode stands for what the sample lacked.
var noCode = code{length: tooLong}

// A digitCoder is zstd's Huffman coding for ASCII text of few different characters. It is
// three times as fast as the library's, which counts every character and then codes one at
// a time. This one learns from a sample, and codes two at a time.
type digitCoder struct {
	symbols []byte // that the sample had, in ascending order
	tree    []byte // their codes as zstd describes them (RFC 8878, 4.2.1); empty if there are none
	// These are made on first use. Two characters are looked up as a little-endian number.
	singles []code
	pairs   *[1 << 16]code
}

// learn makes the codes for text that is like a sample.
func (c *digitCoder) learn(sample []byte) {
	c.forget()
	var counts [256]int
	for _, b := range sample {
		counts[b]++
	}
	for b, count := range &counts {
		if count > 0 {
			c.symbols = append(c.symbols, byte(b))
		}
	}
	if len(c.symbols) < 2 || len(c.symbols) > maxSymbols || slices.Max(c.symbols) > 127 {
		c.symbols = c.symbols[:0]
		return
	}
	c.assign(codeLengths(c.symbols, &counts))
	for _, a := range c.symbols {
		for _, b := range c.symbols {
			first, second := c.singles[a], c.singles[b]
			both := code{first.bits<<second.length | second.bits, first.length + second.length}
			c.pairs[int(b)<<8|int(a)] = both
		}
	}
}

func (c *digitCoder) forget() {
	if c.pairs == nil {
		c.singles = slices.Repeat([]code{noCode}, 1<<8)
		c.pairs = (*[1 << 16]code)(slices.Repeat([]code{noCode}, 1<<16))
	}
	for _, a := range c.symbols {
		c.singles[a] = noCode
		for _, b := range c.symbols {
			c.pairs[int(b)<<8|int(a)] = noCode
		}
	}
	c.symbols, c.tree = c.symbols[:0], c.tree[:0]
}

// codeLengths starts each symbol at the longest code. While there is room, it shortens the
// one that saves the most for the room that this takes. None is left in the end.
func codeLengths(symbols []byte, counts *[256]int) (lengths [128]int) {
	for _, s := range symbols {
		lengths[s] = maxCodeBits
	}
	for room := 1<<maxCodeBits - len(symbols); room > 0; {
		best, most := byte(0), 0
		for _, s := range symbols {
			fits := 1<<(maxCodeBits-lengths[s]) <= room
			if saving := counts[s] << lengths[s]; fits && saving > most {
				best, most = s, saving
			}
		}
		room -= 1 << (maxCodeBits - lengths[best])
		lengths[best]--
	}
	return lengths
}

// assign gives the symbols their codes, longest first, and describes those.
func (c *digitCoder) assign(lengths [128]int) {
	longest, next := slices.Max(lengths[:]), uint16(0)
	var weights [128]byte
	for length := longest; length > 0; length-- {
		for _, s := range c.symbols {
			if lengths[s] == length {
				c.singles[s] = code{next, uint8(length)}
				weights[s] = byte(longest + 1 - length)
				next++
			}
		}
		next /= 2
	}
	last := slices.Max(c.symbols)
	weights[last] = 0 // a decoder works it out
	c.tree = append(c.tree, 127+last)
	for s := byte(0); s < last; s += 2 {
		c.tree = append(c.tree, weights[s]<<4|weights[s+1])
	}
}

// appendCoded appends the tree, and then a block's text as four streams after the sizes of
// three. It fails if a character has no code.
func (c *digitCoder) appendCoded(dst, text []byte) (_ []byte, ok bool) {
	if len(c.tree) == 0 {
		return dst, false
	}
	dst = append(dst, c.tree...)
	sizes := len(dst)
	dst = append(dst, 0, 0, 0, 0, 0, 0)
	quarter := (len(text) + 3) / 4
	for i := range 3 {
		start := len(dst)
		if dst, ok = c.appendStream(dst, text[i*quarter:][:quarter]); !ok {
			return dst, false
		}
		binary.LittleEndian.PutUint16(dst[sizes+2*i:], uint16(len(dst)-start))
	}
	return c.appendStream(dst, text[3*quarter:])
}

// appendStream appends the codes from the last character to the first, and a closing bit.
// A decoder reads them backwards.
func (c *digitCoder) appendStream(dst, text []byte) (_ []byte, ok bool) {
	start := len(dst)
	dst = slices.Grow(dst, len(text)+8)
	out, odd := dst[start:cap(dst)], len(text)%8
	w, ok := bitWriter{}.addEights(out, text[odd:], c.pairs)
	if !ok {
		return dst, false
	}
	for _, b := range slices.Backward(text[:odd]) {
		if c.singles[b] == noCode {
			return dst, false
		}
		w = w.add(out, uint64(c.singles[b].bits), uint(c.singles[b].length))
	}
	w = w.add(out, 1, 1)
	return dst[:start+int(w.count+7)/8], true
}

// A bitWriter fills bytes from their lowest bit. It is passed by value, to stay in registers.
type bitWriter struct {
	count uint   // of all the bits so far
	last  uint64 // those of them that fill no whole byte
}

// add adds up to 56 bits to out, which must have eight bytes to spare.
func (w bitWriter) add(out []byte, bits uint64, length uint) bitWriter {
	at, used := w.count/8, w.count%8
	word := w.last | bits<<used
	binary.LittleEndian.PutUint64(out[at:at+8], word)
	return bitWriter{w.count + length, word >> ((used + length) & 56)}
}

// addEights adds the codes of text, whose length is a multiple of eight, from its end.
func (w bitWriter) addEights(out, text []byte, pairs *[1 << 16]code) (_ bitWriter, ok bool) {
	for end := len(text); end >= 8; end -= 8 {
		eight := (*[8]byte)(text[end-8 : end])
		var bits uint64
		var length uint
		addPair := func(i int) {
			pair := &pairs[binary.LittleEndian.Uint16(eight[i:])]
			bits = bits<<(pair.length%64) | uint64(pair.bits)
			length += uint(pair.length)
		}
		addPair(0)
		addPair(2)
		addPair(4)
		addPair(6)
		if length >= tooLong {
			return w, false
		}
		w = w.add(out, bits, length)
	}
	return w, true
}
