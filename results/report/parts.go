package report

import (
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/page"
)

// These are the data of the templates in parts.html.

// A fact is a value with its name.
type fact struct{ Name, Value string }

// A share is a part of a bar that stands for everything.
type share struct {
	Name, Count, Percent string
	Class                string // of its colour
	Weight               int64
}

func newShare(name, class string, n, all int64) share {
	return share{name, human.Count(n), percentOf(n, all), class, n}
}

// percentOf tells none of some from none of none.
func percentOf(n, all int64) string {
	if all == 0 {
		return "no data"
	}
	return human.Percent(float64(n) / float64(all))
}

// A meter is a named bar, with two figures beside it.
type meter struct {
	Name          string
	Length        percent
	Figure, Aside string
}

// A drawing is a grid with a caption.
type drawing struct {
	Grid            page.Grid
	Title, Subtitle string
	Place           string
}

// placeIn says where a record stands. It leaves out the name of a run's only file,
// which is the page's title.
func placeIn(s *results.Summary, file string, line int64) string {
	if file == "" || len(s.Inputs) == 1 && file == s.Inputs[0].Name {
		return fmt.Sprint("line ", line)
	}
	return fmt.Sprintf("%s:%d", file, line)
}
