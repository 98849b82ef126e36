package cells

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
)

func TestDecodersAgreeWithParseGridOnEveryByteEverywhere(t *testing.T) {
	for filler, usual := range map[byte]Blanks{'9': Full, '0': Zeros, '.': Marks} {
		for cell := range solver.NumCells {
			for c := range 256 {
				text := [solver.NumCells]byte(bytes.Repeat([]byte{filler}, solver.NumCells))
				text[cell] = byte(c)
				want := usual
				switch {
				case !strings.ContainsRune(".0123456789", rune(c)):
					want = Bad
				case c == '.':
					want = Marks
				case c == '0':
					want = max(want, Zeros)
				}
				for _, decode := range []func(*solver.Grid, *[solver.NumCells]byte) Blanks{Decode, decodeWords} {
					var g solver.Grid
					got := decode(&g, &text)
					if got != want {
						t.Fatalf("%q: got %d, want %d", text, got, want)
					}
					if got != Bad {
						if parsed, _ := solver.ParseGrid(string(text[:])); g != parsed {
							t.Fatalf("%q: got %v", text, g)
						}
					}
				}
			}
		}
	}
}
