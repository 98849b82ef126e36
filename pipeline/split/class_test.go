package split

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
)

// The part that a record gets must be the same in every release.
func TestClassesOfOtherSizesNeverChange(t *testing.T) {
	for text, want := range map[string]uint64{
		"...2.4..1.....1.":                     0x84deacc96e7a06de,
		".3.....2......13..4...52....2..1...6": 0x698b61417c3ccda5,
		"..26.....5.3...2.2.8.36.7..458..583....7...2........25.........6": 0xac04deeed702addb,
		"8726145345138672125873647364582158316247647231853647251821854736": 0x73d5c2cc41e2d8bb,
	} {
		board, err := solver.ParseBoard(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := classOf(board); got != want {
			t.Errorf("%s has the class %#x, want %#x", text, got, want)
		}
	}
}
