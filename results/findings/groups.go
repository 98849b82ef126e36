package findings

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/results/column"
)

// Groups are scores by the values of a column. Numbers are put in bins if there
// are many, and the texts beyond the first 100 in order share one group. The
// groups are the same in whatever order the values come.
type Groups struct {
	Column string `json:"column"`
	// Width is that of the bins, or 0 if each number has a group of its own.
	Width float64 `json:"bin_width,omitempty"`
	// Groups has the numbers in order, then the texts, and then all others.
	Groups []Group `json:"groups"`
}

// A Group is the score of the puzzles that have a value.
type Group struct {
	// Number is the value, or the start of its bin. It is nil for a text.
	Number *float64 `json:"number,omitempty"`
	Text   string   `json:"text,omitempty"`
	Others bool     `json:"others,omitempty"`
	Score  Score    `json:"score"`
}

const (
	maxBins, maxTexts = 20, 100
	maxText           = 100 // bytes
	// Bins are reckoned in whole millionths, so that 0.3 is not below 3 times 0.1.
	unit      = 1e6
	maxNumber = 4e9 // and a float64 holds that many exactly
)

func compareGroups(a, b Group) int {
	kind := func(g Group) int {
		switch {
		case g.Number != nil:
			return 0
		case g.Others:
			return 2
		}
		return 1
	}
	if a.Number != nil && b.Number != nil {
		return cmp.Compare(*a.Number, *b.Number)
	}
	byLevel := slices.Index(levels, a.Text) - slices.Index(levels, b.Text)
	return cmp.Or(kind(a)-kind(b), byLevel, strings.Compare(a.Text, b.Text))
}

// levels come after other texts, from the easiest.
var levels = column.Lookup("level").Words

// Add counts the score of some puzzles that have a value.
func (g *Groups) Add(value []byte, score Score) {
	text := strings.TrimSpace(string(value[:min(len(value), maxText)]))
	if x, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(x) <= maxNumber {
		g.add(Group{Number: &x, Score: score})
	} else {
		g.add(Group{Text: strings.ToValidUTF8(text, "\uFFFD"), Score: score})
	}
}

func (g *Groups) add(added Group) {
	if added.Number != nil {
		x := int64(math.Round(*added.Number * unit))
		width := max(int64(math.Round(g.Width*unit)), 1)
		added.Number = new(float64(x-(x%width+width)%width) / unit)
	}
	i, found := slices.BinarySearchFunc(g.Groups, added, compareGroups)
	if found {
		g.Groups[i].Score = g.Groups[i].Score.Plus(added.Score)
		return
	}
	g.Groups = slices.Insert(g.Groups, i, added)
	bins, _ := slices.BinarySearchFunc(g.Groups, Group{}, compareGroups)
	last := bins + maxTexts
	if bins > maxBins {
		g.widen(wider(g.Width))
	} else if last < len(g.Groups) && !g.Groups[last].Others {
		others := Group{Others: true, Score: g.Groups[last].Score}
		g.Groups = slices.Delete(g.Groups, last, last+1)
		g.add(others)
	}
}

// wider returns the next of …, 0.5, 1, 5, 10, 50, …, each of which divides the next.
func wider(width float64) float64 {
	for next := int64(1); ; next *= 10 {
		for _, n := range []int64{next, 5 * next} {
			if float64(n)/unit > width {
				return float64(n) / unit
			}
		}
	}
}

func (g *Groups) widen(width float64) {
	old := g.Groups
	g.Width, g.Groups = width, nil
	for _, group := range old {
		g.add(group)
	}
}

func (g *Groups) merge(other *Groups) {
	if other.Width > g.Width {
		g.widen(other.Width)
	}
	for _, group := range other.Groups {
		g.add(group)
	}
}

// Label names group i for people, as in "easy", "17" or "20 to <25". It may be any text.
func (g *Groups) Label(i int) string {
	number := func(x float64) string { return strconv.FormatFloat(math.Round(x*unit)/unit, 'f', -1, 64) }
	switch group := g.Groups[i]; {
	case group.Others:
		return "(others)"
	case group.Number == nil:
		return cmp.Or(group.Text, "(empty)")
	case g.Width == 0:
		return number(*group.Number)
	default:
		return number(*group.Number) + " to <" + number(*group.Number+g.Width)
	}
}
