package symmetry

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

func TestImageOfSolutionSolvesImageOfPuzzle(t *testing.T) {
	testkit.Check(t, func(rt *rapid.T) {
		solution := gridtest.Grid(t, plainGrid)
		puzzle := solution
		for _, c := range rapid.SliceOf(rapid.IntRange(0, solver.NumCells-1)).Draw(rt, "blanks") {
			puzzle[c] = 0
		}
		transform := Random(rapid.Uint64().Draw(rt, "seed"), rapid.Uint64().Draw(rt, "index"))
		p, s := transform.Apply(&puzzle), transform.Apply(&solution)
		if !s.Solves(&p) || p.Clues() != puzzle.Clues() {
			rt.Fatalf("%s became %s, and its solution %s", puzzle, p, s)
		}
	})
}

// Users record seeds, so a draw must never change.
func TestRandomIsStable(t *testing.T) {
	g, transform := gridtest.Grid(t, plainGrid), Random(1, 2)
	const want = "891762354652834791734951826518426937369187542427593618183645279276319485945278163"
	if got := transform.Apply(&g).String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRandomIsUniform(t *testing.T) {
	type outcome struct {
		lines  [9]uint8
		digits [2]uint8
		cell   uint8
	}
	// Each view of a transform has equally likely outcomes, this many.
	views := []struct {
		name     string
		outcomes int
		of       func(*Transform) outcome
	}{
		{"rows", 2 * 1296, func(t *Transform) outcome { return outcome{lines: t.rows} }},
		{"columns", 2 * 1296, func(t *Transform) outcome { return outcome{lines: t.columns} }},
		{"a cell and two digits", 81 * 9 * 8, func(t *Transform) outcome {
			return outcome{cell: t.rows[0] + t.columns[0], digits: [2]uint8{t.digits[1], t.digits[9]}}
		}},
	}
	const draws = 150_000
	for _, view := range views {
		counts := map[outcome]float64{}
		for i := range uint64(draws) {
			transform := Random(i%300, i/300)
			counts[view.of(&transform)]++
		}
		n := float64(view.outcomes)
		chiSquare := 0.0
		for _, count := range counts {
			chiSquare += (count - draws/n) * (count - draws/n) / (draws / n)
		}
		if len(counts) != view.outcomes || math.Abs(chiSquare-n) > 4*math.Sqrt(2*n) {
			t.Errorf("%s: %d of %d outcomes seen, with χ² = %.0f", view.name, len(counts), view.outcomes, chiSquare)
		}
	}
}

func BenchmarkRandomAndApply(b *testing.B) {
	g := gridtest.Grid(b, plainGrid)
	for i := uint64(0); b.Loop(); i++ {
		transform := Random(1, i)
		g = transform.Apply(&g)
	}
}

func TestCellAboveNineStaysAnError(t *testing.T) {
	for _, value := range []uint8{10, 16, 255} {
		g := gridtest.Grid(t, plainGrid)
		g[40] = value
		if Minlex(&g) != g || Canonical(&g) != g {
			t.Errorf("a grid that holds %d is changed", value)
		}
		transform := Random(1, uint64(value))
		if image := transform.Apply(&g); bytes.Count(image[:], []byte{value}) != 1 {
			t.Errorf("%d is lost from %s", value, image)
		}
	}
}
