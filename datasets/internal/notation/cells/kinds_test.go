package cells

import (
	"strings"
	"testing"
)

var kindsOfText = map[string]Kind{
	"1..4..1..1..4..1": 4,
	"no. 7\n1 0 0 4\n0 0 1 0\n0 1 0 0\n4 0 0 1\n":                               4,
	`[["1",".",".","4"],[".",".","1","."],[".","1",".","."],["4",".",".","1"]]`: 4,
	"1.3 ..6\n.5. 1..\n-------\n2.. 5.4\n.6. .3.\n-------\n3.. 6..\n6.5 ..2\n":  6,
	strings.Repeat("12.45..89", 81):                                             Pencilmarks,
	strings.Repeat("[1,2,5],[3],[],", 27):                                       Pencilmarks,

	`{"p": "1004\n0010\n0100\n4001", "best": "x"}`: 4,

	"# 1..4..1..1..4..1":                   0,
	"0000000000000000":                     0,
	"1231231231231231":                     0, // an id
	strings.Repeat("1,2,3,4\n", 4):         0,
	strings.Repeat("0123456789abcdef", 16): 0,
	strings.Repeat("[[1,1],[1,2]],", 50):   0, // a killer's cages
}

func TestOtherKind(t *testing.T) {
	for text, want := range kindsOfText {
		if got := OtherKind([]byte(text)); got != want {
			t.Errorf("got %d, want %d, for %.60q", got, want, text)
		}
	}
}

// Whatever stands above a grid, it is still seen.
func FuzzOtherKind(f *testing.F) {
	for text := range kindsOfText {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, above string) {
		if OtherKind([]byte(above+"\nand then\n1..4..1..1..4..1")) == 0 {
			t.Fatal("the grid is not seen")
		}
	})
}
