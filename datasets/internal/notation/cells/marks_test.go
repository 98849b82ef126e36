package cells

import (
	"strings"
	"testing"
)

func TestHoldsCandidates(t *testing.T) {
	for text, want := range map[string]bool{
		strings.Repeat("12.45..89", 81):       true,
		strings.Repeat("[1,2,5],[3],[],", 27): true,
		strings.Repeat("156 3 1247\n", 27):    true,
		strings.Repeat("[[1,1],[2,1]],", 50):  false, // a killer's cages
	} {
		if got := HoldsCandidates([]byte(text)); got != want {
			t.Errorf("got %v for %.60q", got, text)
		}
	}
}
