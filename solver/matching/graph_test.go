package matching

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
)

// usefulEdges returns the edges that lie in some perfect matching, by trying
// every way to give the cells different digits.
func usefulEdges(edges [9]Digits) (useful [9]Digits) {
	var try func(cell int, taken Digits) bool
	try = func(cell int, taken Digits) (works bool) {
		if cell == len(edges) {
			return true
		}
		for digit := Digits(1); digit <= 1<<8; digit <<= 1 {
			if edges[cell]&^taken&digit != 0 && try(cell+1, taken|digit) {
				useful[cell] |= digit
				works = true
			}
		}
		return works
	}
	try(0, 0)
	return useful
}

// randomEdges returns a unit in which each edge is present with a chance of one
// in sparseness, and most often those of some perfect matching too.
func randomEdges(random *rand.Rand, sparseness int) (edges [9]Digits) {
	planted := random.IntN(4) > 0
	for cell, partner := range random.Perm(9) {
		for digit := range 9 {
			if planted && digit == partner || random.IntN(sparseness) == 0 {
				edges[cell] |= 1 << digit
			}
		}
	}
	return edges
}

// One graph takes many units in turn, so each finds a stale matching to repair.
func TestFilterKeepsExactlyTheEdgesOfPerfectMatchings(t *testing.T) {
	alive, dead := 0, 0
	testkit.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var g graph
		for range 100 {
			g.edges = randomEdges(random, 2+random.IntN(9))
			var kept [9]Digits
			if g.match() {
				alive++
				g.findComponents()
				for cell := range kept {
					kept[cell] = g.edges[cell] & g.componentOf(cell)
				}
			} else {
				dead++
				wantTooFewDigits(t, g.edges, g.seen)
			}
			if want := usefulEdges(g.edges); kept != want {
				t.Fatalf("of %09b\nkept %09b\nwant %09b", g.edges, kept, want)
			}
		}
	})
	if alive == 0 || dead == 0 {
		t.Errorf("%d units had a perfect matching and %d had none, want some of each", alive, dead)
	}
}

func wantTooFewDigits(t *rapid.T, edges [9]Digits, digits Digits) {
	cells := 0
	for _, candidates := range edges {
		if candidates&^digits == 0 {
			cells++
		}
	}
	if cells <= digits.count() {
		t.Fatalf("in %09b, the digits %09b are enough for their %d cells", edges, digits, cells)
	}
}

func TestRepairKeepsAMatchingThatStillHolds(t *testing.T) {
	var g graph
	for cell := range g.edges {
		g.edges[cell] = 1 << (8 - cell) // the opposite of what a fresh start would find
	}
	g.match()
	want := g.matched
	for cell := range g.edges {
		g.edges[cell] = allDigits
	}
	if !g.match() || g.matched != want {
		t.Errorf("matching %09b, want %09b", g.matched, want)
	}
}
