package codec

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/huff0"
	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
)

// rows returns so many rows like those of solve, each ending in a note.
func rows(n int, note func(row int, random *rand.Rand) string) (text []byte) {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	for row := range n {
		var puzzle, solution [81]byte
		for c := range solution {
			solution[c], puzzle[c] = byte('1'+random.IntN(9)), '0'
			if random.IntN(5) < 2 {
				puzzle[c] = solution[c]
			}
		}
		text = fmt.Appendf(text, "%d,%s,%s,unique,1,0,%d%s\n", row+2, puzzle, solution, 70+random.IntN(30), note(row, random))
	}
	return text
}

func noNote(int, *rand.Rand) string { return "" }

var words = strings.Fields("the only cell left in this box that can hold a seven is found by looking along both rows and then down each column again until nothing changes")

func prose(_ int, random *rand.Rand) (note string) {
	for range 30 {
		note += " " + words[random.IntN(len(words))]
	}
	return note
}

// blocks are texts of each kind, and whether Huffman coding alone suits them.
func blocks() []block {
	noise := make([]byte, 3*sampleSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	digits := rows(1500, noNote)
	return []block{
		{"digits", rows(1024, noNote), true},
		{"a full zstd block", digits[:maxBlockText], true},
		{"a byte more", digits[:maxBlockText+1], true},
		{"two full zstd blocks", digits[:2*maxBlockText], true},
		{"the least that is sampled", digits[:2*sampleSize], true},
		{"a character that the sample lacks", slices.Concat([]byte("x"), digits, []byte("\xFF")), true},
		{"prose", rows(300, prose), false},
		{"prose outside the sample", slices.Concat(rows(100, prose), digits[:50_000], rows(101, prose)), false},
		{"each row twice", bytes.Repeat(rows(2, noNote), 200), false},
		{"one byte repeated", bytes.Repeat([]byte("0"), 2*maxBlockText), false},
		{"noise", noise, false},
		{"one row", rows(1, noNote), false},
		{"empty", nil, false},
	}
}

type block struct {
	name    string
	text    []byte
	huffman bool
}

func pack(t testing.TB, c Codec, texts ...[]byte) (packed []byte) {
	t.Helper()
	packer := Packer{Codec: c}
	for _, text := range texts {
		frame, err := packer.Pack(slices.Clone(text))
		if err != nil {
			t.Fatal(err)
		}
		packed = append(packed, frame...)
	}
	return packed
}

// allBlocks returns the blocks as one file, and its text.
func allBlocks(t testing.TB, c Codec) (packed, text []byte) {
	// The first has a zstd block that Huffman coding refuses.
	texts := [][]byte{append(rows(1500, noNote)[:2*maxBlockText], make([]byte, maxBlockText)...)}
	for _, b := range blocks() {
		texts = append(texts, b.text)
	}
	return pack(t, c, texts...), slices.Concat(texts...)
}

func TestHuffmanAloneIsChosenOnlyWhereItCostsLittle(t *testing.T) {
	for c, frames := range map[Codec]framer{Gzip: new(gzipFramer), Zstd: new(zstdFramer)} {
		for _, b := range blocks() {
			full, err := frames.full(nil, b.text)
			if err != nil {
				t.Fatal(err)
			}
			got := pack(t, c, b.text)
			if bytes.Equal(got, full) == b.huffman || len(got) > len(full)*11/10 {
				t.Errorf("%s of %s: %d bytes, and %d with a search for repeats", c, b.name, len(got), len(full))
			}
		}
	}
}

func TestOthersReadWhatIsPacked(t *testing.T) {
	for _, c := range []Codec{Gzip, Zstd} {
		t.Run(c.String(), func(t *testing.T) {
			packed, want := allBlocks(t, c)
			command := exec.CommandContext(t.Context(), testkit.Tool(t, c.String()), "-dc")
			command.Stdin = bytes.NewReader(packed)
			if got, err := command.Output(); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%d of %d bytes, and %v", len(got), len(want), err)
			}
		})
	}
	packed, want := allBlocks(t, Gzip)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want) {
		t.Errorf("compress/gzip gives %d of %d bytes, and %v", len(got), len(want), err)
	}
}

// unpack returns the text of a zstd frame, as the library reads it.
func unpack(t *rapid.T, frame []byte) []byte {
	text, ok := newZstdFrameDecoder()(nil, frame)
	if !ok {
		t.Fatal("the frame is not valid")
	}
	return text
}

// Any alphabet, however skewed, of any length, and with a stranger anywhere.
func TestPagesOfFewCharactersReadBack(t *testing.T) {
	var packer PagePacker // so that the codes of one page could spoil the next
	testkit.Check(t, func(t *rapid.T) {
		alphabet := rapid.SliceOfN(rapid.ByteMax(130), 1, 2*maxSymbols).Draw(t, "alphabet")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		spread := rapid.Float64Range(1, 8).Draw(t, "spread")
		values := make([]byte, 2*sampleSize+rapid.IntRange(0, 100).Draw(t, "size"))
		for i := range values {
			values[i] = alphabet[int(random.ExpFloat64()*spread)%len(alphabet)]
		}
		if rapid.Bool().Draw(t, "stranger") {
			values[rapid.IntRange(0, len(values)-1).Draw(t, "at")] = 200
		}
		levels := rapid.SliceOf(rapid.Byte()).Draw(t, "levels")

		page, err := packer.Pack(levels, values)
		if err != nil || !bytes.Equal(unpack(t, page), slices.Concat(levels, values)) {
			t.Fatalf("the page does not read back: %v", err)
		}
		// Pack would not choose Huffman coding for all of these.
		frame, err := packer.frames.huffman(nil, values)
		if err == nil && !bytes.Equal(unpack(t, frame), values) {
			t.Fatal("the frame does not read back")
		}
	})
}

func TestDigitsAreCodedNearlyAsTightlyAsByTheLibrary(t *testing.T) {
	text := rows(500, noNote)
	var coder digitCoder
	coder.learn(sampleOf(text))
	ours, ok := coder.appendCoded(nil, text)
	theirs, _, err := huff0.Compress4X(text, nil)
	if !ok || err != nil || len(ours) > len(theirs)*102/100 {
		t.Errorf("%d bytes (%t), and %d by the library (%v)", len(ours), ok, len(theirs), err)
	}
}

func BenchmarkHuffman(b *testing.B) {
	text := rows(700, noNote)
	b.Run("ours", func(b *testing.B) {
		var coder digitCoder
		var coded []byte
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			coder.learn(sampleOf(text))
			coded, _ = coder.appendCoded(coded[:0], text)
		}
	})
	b.Run("library", func(b *testing.B) {
		scratch := huff0.Scratch{Reuse: huff0.ReusePolicyNone}
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			if _, _, err := huff0.Compress4X(text, &scratch); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func TestCodecsThatAreOnlyReadAreRefused(t *testing.T) {
	if packed, err := (&Packer{Codec: Xz}).Pack([]byte("text")); err == nil {
		t.Errorf("got %q", packed)
	}
}

func BenchmarkPack(b *testing.B) {
	for _, c := range []Codec{Gzip, Zstd} {
		for _, kind := range []block{{name: "digits", text: rows(1024, noNote)}, {name: "prose", text: rows(1024, prose)}} {
			b.Run(c.String()+"/"+kind.name, func(b *testing.B) {
				packer, buffer, err := Packer{Codec: c}, []byte(nil), error(nil)
				b.SetBytes(int64(len(kind.text)))
				for b.Loop() {
					if buffer, err = packer.Pack(append(buffer[:0], kind.text...)); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(len(buffer))/float64(len(kind.text)), "size")
			})
		}
	}
}
