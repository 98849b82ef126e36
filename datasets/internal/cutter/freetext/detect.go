package freetext

import (
	"bytes"
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/solver"
)

var errNoPuzzle = errors.New("is missing beside this solution")

// Guess is [Detect], but fails where that would take solutions for more puzzles.
func Guess(head *cutter.Head) (*cutter.Layout, error) {
	l, err := Detect(head)
	if err == nil && l.Cutter.(*syntax).apart {
		return nil, roles.ErrApart
	}
	return l, err
}

// Detect returns the layout of a head in which most grids look like Sudokus.
func Detect(head *cutter.Head) (*cutter.Layout, error) {
	var grids, puzzles []solver.Board
	plausible, longest, leads := 0, 0, map[string]int{}
	for g := range find.Uncommented(head.Text) {
		if g.Fault != nil || len(grids) == limits.Samples {
			continue
		}
		grid := g.Board().Clone()
		grids = append(grids, grid)
		longest = max(longest, g.End-g.Start)
		if !g.IsFull() {
			puzzles = append(puzzles, grid)
			leads[leadOf(head.Text[:g.Start])]++
		}
		if g.IsPlausible() {
			plausible++
		}
	}
	if len(grids) == 0 || 2*plausible < len(grids) && !head.Forced {
		return nil, cutter.ErrNoPuzzle
	}
	pairs := roles.CountPairs(grids)
	distinct, advancing := roles.CountForms(puzzles, func(_, _ int, same bool) bool { return !same })
	s := &syntax{
		solved:        pairs.Before+pairs.After > 0 || pairs.Puzzles > 0 && 2*pairs.Full > distinct,
		solutionFirst: pairs.Before > pairs.After,
		states:        2*advancing > distinct,
	}
	if roles.AreApart(grids) {
		s = &syntax{apart: true}
	}
	s.reach = limits.TextSearch
	if grids[0].Shape.Size() != cells.Usual { // for which the finder goes over all that it is given
		s.reach = min(s.reach, max(64*longest, limits.TextSearch/16))
	}
	l := &cutter.Layout{
		Cutter: s, Kind: cutter.KindLines, Description: "grids within text",
		Notation: syntax{solved: s.solved},
		Columns:  []string{"puzzle"}, Solution: -1, Evidence: len(grids), Full: pairs.Full,
		FreeText:     true,
		Unsplittable: "its grids are found within text",
		// A few grids may be the start of a long record in a known format.
		Unsure: len(grids) < 16,
	}
	for lead, n := range leads {
		if lead != "" && 2*n > len(puzzles) {
			l.Lead = []byte(lead)
		}
	}
	if s.solved {
		l.Kind = cutter.KindCSV
		l.Columns = append(l.Columns, "solution")
		l.Solution = 1
		l.Head = "puzzle,solution\n"
		l.Description += ", each with its solution"
	}
	return l, roles.Fixed(l, head)
}

// leadOf returns the end of the text before a grid, if that is a word and some marks on
// the grid's line, as in `data="` or "code]".
func leadOf(before []byte) string {
	const longest = 32
	before = before[max(len(before)-longest, 0):]
	word := lastWord(before)
	lead := before[bytes.LastIndex(before, word):]
	if bytes.ContainsAny(lead, "\r\n0123456789") {
		return ""
	}
	return string(lead)
}
