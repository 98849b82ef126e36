package explain

import (
	"encoding/json"

	"github.com/gridmill/gridmill/solver"
)

// A step is some words and a picture of the position before it, whichever method
// took it. Its JSON is what page.js draws.
type step struct {
	Number int64 `json:"number"`
	// Hidden counts the steps before this one that are not shown.
	Hidden int64 `json:"hidden,omitempty"`
	words
	// Landmark says that the page's skip button stops here.
	Landmark bool `json:"landmark,omitempty"`
	solved   bool // a search has found a solution here

	Grid solver.Grid `json:"grid"`
	// Guessed and Unproven are the filled cells that are neither given nor proven.
	Guessed    cellList                `json:"guessed,omitempty"`
	Unproven   cellList                `json:"unproven,omitempty"`
	Candidates [solver.NumCells]digits `json:"candidates"`
	// Clashing are the filled cells whose digit stands twice in a unit.
	Clashing cellList `json:"clashing,omitempty"`

	// Tints colours cells, and Outlines has the first and last cell of each unit to look at.
	Tints    map[solver.Cell]hue `json:"tints,omitempty"`
	Outlines [][2]solver.Cell    `json:"outlines,omitempty"`
	// Stressed are the candidates that the reason is about.
	Stressed marks  `json:"stressed,omitzero"`
	Removed  marks  `json:"removed,omitzero"`
	Placed   marks  `json:"placed,omitzero"`
	Graph    *graph `json:"graph,omitempty"`
}

// words are all that a step says.
type words struct {
	// Depth is the number of guesses that the position rests on.
	Depth int    `json:"-"`
	Title string `json:"title"` // "row 4", "guess", "X-wing (3.2)"
	// Note says what the position takes for granted, and Warning what is wrong with it.
	Note      string     `json:"note,omitempty"`
	Warning   string     `json:"warning,omitempty"`
	Sentences []sentence `json:"sentences"`
	Cases     []argument `json:"cases,omitempty"`
}

// A sentence has no capital and no full stop, since it follows a title.
type sentence struct {
	Text      string `json:"text"`
	Technique string `json:"technique,omitempty"` // "naked pair"
}

// An argument follows one assumption to its end.
type argument struct {
	Lines []line `json:"lines"`
	Nodes []node `json:"nodes,omitempty"`
}

// A line is a sentence of an argument. It is set in for each inner argument
// that it belongs to.
type line struct {
	Text   string `json:"text"`
	Indent int    `json:"indent,omitempty"`
	// Nodes are those of the argument that the line tells of.
	Nodes []int `json:"nodes,omitempty"`
}

// A node is a candidate that an argument takes to be true (on) or false.
type node struct {
	Cell  solver.Cell `json:"cell"`
	Digit uint8       `json:"digit"`
	On    bool        `json:"on,omitempty"`
	From  []int       `json:"from,omitempty"` // the nodes that it follows from
}

// A hue is the name of a colour in the page's style sheet.
type hue string

// marks holds some candidates of some cells.
type marks [solver.NumCells]digits

// MarshalJSON writes an object of the cells that have any.
func (m *marks) MarshalJSON() ([]byte, error) {
	cells := map[int]digits{}
	for cell, set := range m {
		if set != 0 {
			cells[cell] = set
		}
	}
	return json.Marshal(cells)
}

// A cellList is not of solver.Cell, which JSON would write as base64.
type cellList []int

func newStep(number int64, title string) *step {
	return &step{Number: number, words: words{Title: title}, Tints: map[solver.Cell]hue{}}
}

func (s *step) say(text string) { s.Sentences = append(s.Sentences, sentence{Text: text}) }

func (s *step) outline(units ...solver.Unit) {
	for _, u := range units {
		s.Outlines = append(s.Outlines, [2]solver.Cell{u.Cells()[0], u.Cells()[8]})
	}
}

// show tints some cells, and stresses those of some digits that they hold.
func (s *step) show(cells []solver.Cell, h hue, stressed digits) {
	for _, c := range cells {
		s.Tints[c] = h
		s.Stressed[c] |= s.Candidates[c] & stressed
	}
}
