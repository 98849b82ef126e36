package terminal

import (
	"cmp"
	"io"
	"strings"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/text/width"
)

// A Bar is a line of progress that is drawn over itself. Package progressbar makes
// its gauge, but would let the line wrap, and does not clear it on Windows. So the
// line is written here: short of the last column, with only carriage returns and spaces.
type Bar struct {
	w     io.Writer
	drawn int                      // columns in use
	gauge *progressbar.ProgressBar // nil until it is drawn
}

// NewBar returns a bar that has yet to be drawn.
func NewBar(w io.Writer) *Bar { return &Bar{w: w} }

const (
	defaultWidth = 80
	steps        = 1 << 30
)

// Draw shows a label, which must have no control characters, and that a share of
// the job is done, or an unknown one if it is negative.
func (b *Bar) Draw(label string, share float64) {
	room := b.room()
	if b.gauge == nil {
		total := int64(steps)
		if share < 0 {
			total = -1
		}
		b.gauge = progressbar.NewOptions64(total, progressbar.OptionSetWriter(io.Discard),
			progressbar.OptionSetWidth(min(room/6, 20)),
			progressbar.OptionSetPredictTime(true), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = b.gauge.Set64(min(max(int64(share*steps), 1), steps-1)) // it writes nowhere
	b.overwrite(fit(label, " "+strings.TrimSpace(b.gauge.String()), room))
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

// fit joins a label and a gauge. With little room each loses its end, the label
// down to half of the line.
func fit(label, gauge string, room int) string {
	return cut(cut(label, max(room-columns(gauge), room/2))+gauge, room)
}

// cut returns the start of text that fits in room.
func cut(text string, room int) string {
	for i, r := range text {
		room -= runeColumns(r)
		if room < 0 {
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
