package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
)

// A chart is the data of the "chart" template. Its lengths are percentages of
// the plot, so that the plot stretches to any screen while its text does not.
type chart struct {
	Title, Caption string
	X, Y           axis
	Bars           []bar
	Curves         []curve
	// Tracks puts a pale bar of full height behind each, so that one of no height shows.
	Tracks bool
}

// A percent is a length, or a distance from the plot's top left corner.
type percent float64

func (p percent) String() string { return fmt.Sprintf("%.2f%%", float64(p)) }

type bar struct {
	X, Y, Width, Height percent
	Tip                 string
	Class               string // of its colour, or ""
}

type curve struct {
	Name   string
	Colour int // or -1 for a dashed guide
	Points []point
	Dotted bool
}

type point struct{ X, Y percent }

// Path returns the points as SVG writes a polyline, in a plot 100 units square.
func (c curve) Path() string {
	var path strings.Builder
	for _, p := range c.Points {
		fmt.Fprintf(&path, "%.2f,%.2f ", float64(p.X), float64(p.Y))
	}
	return path.String()
}

func (c *chart) point(x, y float64) point { return point{c.X.place(x), c.Y.place(y).Flipped()} }

// Flipped measures from the other edge, since SVG's y runs downwards.
func (p percent) Flipped() percent { return 100 - p }

// addBar adds a bar that stands between two values of x.
func (c *chart) addBar(from, to, y float64, tip string) *bar {
	const gap = 0.07 // of the width, on each side
	corner := c.point(from, y)
	width := c.X.place(to) - corner.X
	c.Bars = append(c.Bars, bar{
		corner.X + gap*width, corner.Y, (1 - 2*gap) * width, corner.Y.Flipped(), tip, "",
	})
	return &c.Bars[len(c.Bars)-1]
}

// An axis maps a range of values onto a side of the plot.
type axis struct {
	Title     string
	Ticks     []tick
	low, high float64
	log       bool
}

// Label returns the title, and says so if the axis is logarithmic.
func (a axis) Label() string {
	if a.log {
		return strings.TrimPrefix(a.Title+", log scale", ", ")
	}
	return a.Title
}

type tick struct {
	At    percent
	Label string
}

// maxTicks is as many labels as fit across a phone.
const maxTicks = 6

func (a *axis) place(v float64) percent {
	v = min(max(v, a.low), a.high)
	if a.log {
		return percent(100 * math.Log(v/a.low) / math.Log(a.high/a.low))
	}
	return percent(100 * (v - a.low) / (a.high - a.low))
}

func (a *axis) addTick(v float64, label string) { a.Ticks = append(a.Ticks, tick{a.place(v), label}) }

// linearAxis runs from 0 to a round number that is at least high.
func linearAxis(high float64, label func(float64) string) axis {
	if high <= 0 {
		high = 1
	}
	step := roundUp(high / (maxTicks - 1))
	steps := math.Ceil(high / step)
	a := axis{high: steps * step}
	a.addTick(0, "0")
	for i := 1; i <= int(steps); i++ {
		a.addTick(float64(i)*step, label(float64(i)*step))
	}
	return a
}

// roundUp returns the least of …, 0.5, 1, 2, 5, 10, … that is not below x.
func roundUp(x float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if x <= factor*decade {
			return factor * decade
		}
	}
	return 10 * decade
}

// logAxis runs from low to high, which must be positive, with ticks at the
// powers of ten between them.
func logAxis(low, high float64, label func(float64) string) axis {
	a := axis{low: low, high: high, log: true}
	const slack = 1e-9 // against rounding at an exact power
	first := int(math.Ceil(math.Log10(low) - slack))
	last := int(math.Floor(math.Log10(high) + slack))
	for power := first; power <= last; power += (last-first)/maxTicks + 1 {
		a.addTick(math.Pow10(power), label(math.Pow10(power)))
	}
	return a
}

// timeAxis is a log axis of whole decades that covers two times in nanoseconds.
func timeAxis(low, high float64) axis {
	low = math.Pow(10, math.Floor(math.Log10(max(low, 1))))
	return logAxis(low, max(decadeAbove(high), 10*low), human.Nanoseconds)
}

// countAxis is a log axis on which a count of one still has some height.
func countAxis(most int64) axis {
	a := logAxis(0.5, max(decadeAbove(float64(most)), 10), brief)
	a.Title = "puzzles"
	return a
}

func decadeAbove(x float64) float64 { return math.Pow(10, math.Ceil(math.Log10(max(x, 1)))) }

// brief returns a number in few characters: "250", "1.5k", "10M".
func brief(x float64) string {
	for _, suffix := range []string{"", "k", "M"} {
		if x < 999.5 {
			return human.Number(x) + suffix
		}
		x /= 1000
	}
	return human.Number(x) + "G"
}
