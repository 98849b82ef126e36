package terminal

import (
	"regexp"
	"strings"
	"testing"
)

func TestLineFitsItsRoom(t *testing.T) {
	for room, want := range map[int]string{
		79: "1,000 puzzles 25% |█   | [10s:30s]",
		30: "1,000 puzzles 25% |█   | [10s:",
		10: "1,000 25% ",
		0:  "",
	} {
		if got := fit("1,000 puzzles", " 25% |█   | [10s:30s]", room); got != want {
			t.Errorf("in %d columns: got %q, want %q", room, got, want)
		}
	}
	if got := fit("数独数独", "", 7); got != "数独数" {
		t.Errorf("got %q", got)
	}
}

// These bytes are the same on every system, and need no escape sequences.
func TestBarIsClearedWithSpaces(t *testing.T) {
	var screen strings.Builder
	bar := NewBar(&screen)
	bar.Clear()
	bar.Draw("a longer label", 0.25)
	bar.Draw("a", 0.5)
	bar.Clear()
	bar.Clear()
	lines := regexp.MustCompile(`^\r(a longer label 25% \|█+ +\| +\[\w+:\w+\])\r\r((a 50% \|█+ +\| +\[\w+:\w+\]) *)\r\r( +)\r$`).FindStringSubmatch(screen.String())
	if lines == nil || columns(lines[2]) < columns(lines[1]) || columns(lines[4]) != columns(lines[3]) {
		t.Errorf("got %q", &screen)
	}
}
