package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
)

// A Bar is a line of progress that is drawn over itself. It stays short of the
// last column, since a line that wraps cannot be drawn over, and it uses only
// carriage returns and spaces, which every Windows console understands too.
type Bar struct {
	w     io.Writer
	drawn int // columns in use
}

// NewBar returns a bar that has yet to be drawn.
func NewBar(w io.Writer) *Bar { return &Bar{w: w} }

const (
	defaultWidth       = 80
	minCells, maxCells = 5, 20 // of the gauge
)

// Draw shows a label, which must have no control characters, and that a share of
// the job is done, or an unknown one if it is negative.
func (b *Bar) Draw(label string, share float64, elapsed time.Duration) {
	b.overwrite(progressLine(label, share, elapsed, b.room()))
}

// Clear takes the bar off the screen until the next Draw.
func (b *Bar) Clear() {
	if b.drawn > 0 {
		b.overwrite("")
	}
}

// room is asked each time, since the window may have been resized.
func (b *Bar) room() int { return cmp.Or(Width(b.w), defaultWidth) - 1 }

func (b *Bar) overwrite(line string) {
	stale := max(min(b.drawn, b.room())-columns(line), 0)
	b.drawn = columns(line)
	// A bar that cannot be drawn is no reason to stop the job.
	_, _ = io.WriteString(b.w, "\r"+line+strings.Repeat(" ", stale)+"\r")
}

// progressLine makes do with little room by dropping the gauge, then the time,
// and then the end of the label.
func progressLine(label string, share float64, elapsed time.Duration, room int) string {
	percent, clock := "", fmt.Sprintf("  %v", elapsed.Round(time.Second))
	if share >= 0 {
		share = min(share, 1)
		percent = fmt.Sprintf(" %3d%%", int(100*share))
	}
	// Too small a share would predict more than a Duration holds.
	if share > 1e-4 {
		clock = fmt.Sprintf("  %v left", time.Duration(float64(elapsed)*(1-share)/share).Round(time.Second))
	}
	spare := room - columns(label+percent+clock)
	if cells := min(spare-len(" ||"), maxCells); share >= 0 && cells >= minCells {
		full := int(share * float64(cells))
		return label + percent + " |" + strings.Repeat("█", full) + strings.Repeat(" ", cells-full) + "|" + clock
	}
	if spare >= 0 {
		return label + percent + clock
	}
	return cut(cut(label, room-len(percent))+percent, room)
}

// cut returns the start of text that fits in room.
func cut(text string, room int) string {
	for i, r := range text {
		if room -= runeColumns(r); room < 0 {
			return text[:i]
		}
	}
	return text
}

func columns(text string) (n int) {
	for _, r := range text {
		n += runeColumns(r)
	}
	return n
}

func runeColumns(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}
