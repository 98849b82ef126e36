package terminal

import (
	"strings"
	"testing"
	"time"
)

func TestProgressLineFitsItsRoom(t *testing.T) {
	for room, want := range map[int]string{
		79: "1,000 puzzles  25% |█████               |  30s left",
		39: "1,000 puzzles  25% |██      |  30s left",
		30: "1,000 puzzles  25%  30s left",
		20: "1,000 puzzles  25%",
		10: "1,000  25%",
		0:  "",
	} {
		if got := progressLine("1,000 puzzles", 0.25, 10*time.Second, room); got != want {
			t.Errorf("in %d columns: got %q, want %q", room, got, want)
		}
	}
	if got := progressLine("数独数独", -1, time.Second, 7); got != "数独数" {
		t.Errorf("got %q", got)
	}
	if got := progressLine("rows", -1, time.Second, 79); got != "rows  1s" {
		t.Errorf("got %q", got)
	}
}

// These bytes are the same on every system, and need no escape sequences.
func TestBarIsClearedWithSpaces(t *testing.T) {
	var screen strings.Builder
	bar := NewBar(&screen)
	bar.Clear()
	bar.Draw("longer", -1, 0)
	bar.Draw("a", -1, 0)
	bar.Clear()
	bar.Clear()
	if want := "\rlonger  0s\r" + "\ra  0s     \r" + "\r     \r"; screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}
