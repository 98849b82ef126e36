package findings

import (
	"encoding/binary"
	"strconv"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// An Encoder appends a finding to dst as one line.
type Encoder func(dst []byte, f *Finding) []byte

// NewEncoder returns the encoder of a format, "text" or "jsonl". If that is "",
// the extension of the output's path decides, and failing that it is text.
func NewEncoder(format, path string) (Encoder, error) {
	chosen, err := output.Choose("findings", format, path, "text", "jsonl")
	if err != nil {
		return nil, err
	}
	return map[string]Encoder{"text": appendText, "jsonl": appendJSON}[chosen.Name], nil
}

func appendText(dst []byte, f *Finding) []byte {
	start := len(dst)
	dst = f.append(dst)
	if !isPlain(dst[start:]) {
		dst = append(dst[:start], safetext.Terminal(string(dst[start:]))...)
	}
	return append(dst, '\n')
}

// isPlain reports whether text is printable ASCII, as nearly every finding is.
// It takes eight bytes at a time: each must stay below 128 when 1 is added, and
// when a space is taken away.
func isPlain(text []byte) bool {
	if len(text) < 8 {
		return false
	}
	const each = 0x0101010101010101
	var stray uint64
	for i := 0; i < len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[min(i, len(text)-8):])
		stray |= word | (word + each) | (word - ' '*each)
	}
	return stray&(0x80*each) == 0
}

// appendJSON writes what encoding/json would, but keeps Latin-1 text and is
// fast enough for a file in which every record is at fault.
func appendJSON(dst []byte, f *Finding) []byte {
	dst = safetext.AppendJSON(append(dst, `{"file":`...), []byte(f.File))
	dst = strconv.AppendInt(append(dst, `,"line":`...), f.Line, 10)
	dst = safetext.AppendJSON(append(dst, `,"kind":`...), []byte(f.Kind))
	dst = safetext.AppendJSON(append(dst, `,"detail":`...), []byte(f.Detail))
	if f.Puzzle != nil {
		dst = appendBoard(append(dst, `,"puzzle":`...), f.Puzzle)
	}
	if len(f.Grids) > 0 {
		dst = append(dst, `,"grids":[`...)
		for i := range f.Grids {
			dst = append(appendBoard(dst, &f.Grids[i]), ',')
		}
		dst[len(dst)-1] = ']'
	}
	if len(f.Cells) > 0 {
		dst = append(f.Cells.append(append(dst, `,"cells":["`...), `","`), `"]`...)
	}
	if f.Symbols != "" {
		dst = safetext.AppendJSON(append(dst, `,"symbols":`...), []byte(f.Symbols))
	}
	return append(dst, "}\n"...)
}

func appendBoard(dst []byte, b *solver.Board) []byte {
	dst = append(dst, '"')
	if g := b.Grid(); g != nil {
		return append(g.Append(dst, '.'), '"')
	}
	text, _ := b.MarshalText() // which never fails
	return append(append(dst, text...), '"')
}
