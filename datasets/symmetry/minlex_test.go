package symmetry

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
	"github.com/gridmill/gridmill/solver/gridtest"
)

const (
	plainGrid = "354987261718236954962145738687493512245718396193562487826354179571629843439871625"
	// These two have 648 and 72 automorphisms.
	mostSymmetricGrid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
	symmetricGrid     = "123456789457893612986217354274538196531964827698721435342685971715349268869172543"
)

// lineOrders lists the 6⁴ orders of nine lines that keep each three together.
var lineOrders = func() (all [][9]int) {
	for n := range 6 * 6 * 6 * 6 {
		within := [3]int{n / 6 % 6, n / 36 % 6, n / 216}
		var lines [9]int
		for i := range lines {
			lines[i] = int(3*orders[n%6][i/3] + orders[within[i/3]][i%3])
		}
		all = append(all, lines)
	}
	return all
}()

// bruteForce tries every arrangement of the cells. For each, the smallest
// labelling is the one that numbers the digits as they appear.
func bruteForce(g *solver.Grid) solver.Grid {
	best := solver.Grid{10}
	for _, step := range [][2]int{{9, 1}, {1, 9}} {
		for r := range lineOrders {
			for c := range lineOrders {
				var image solver.Grid
				var labels [10]uint8
				next, smaller := uint8(1), false
				for i := range image {
					digit := g[lineOrders[r][i/9]*step[0]+lineOrders[c][i%9]*step[1]]
					if digit != 0 && labels[digit] == 0 {
						labels[digit] = next
						next++
					}
					image[i] = labels[digit]
					if !smaller && image[i] > best[i] {
						break
					}
					smaller = smaller || image[i] < best[i]
				}
				if smaller {
					best = image
				}
			}
		}
	}
	return best
}

func patterned(digit func(r, c int) int) (g solver.Grid) {
	for i := range g {
		g[i] = uint8(digit(i/9, i%9))
	}
	return g
}

// awkwardGrids have many ties, which is what makes a search for the minlex slow.
func awkwardGrids(t testing.TB) map[string]solver.Grid {
	return map[string]solver.Grid{
		"empty":          {},
		"one clue":       {40: 7},
		"most symmetric": gridtest.Grid(t, mostSymmetricGrid),
		"all ones":       patterned(func(_, _ int) int { return 1 }),
		"equal rows":     patterned(func(_, c int) int { return c + 1 }),
		"equal boxes":    patterned(func(r, c int) int { return r%3*3 + c%3 + 1 }),
		"a digit a box":  patterned(func(r, c int) int { return r/3*3 + c/3 + 1 }),
		"diagonal":       patterned(func(r, c int) int { return (r + 1) * exceeds(1, uint64(r^c)) }),
		"all but one row": patterned(func(r, c int) int {
			return []int{r, c}[r/8] + 1
		}),
	}
}

// anyGrid draws grids of every density: parts of solutions, symmetric ones
// among them, and noise in few digits, which is full of clashes and ties.
func anyGrid(t testing.TB) *rapid.Generator[solver.Grid] {
	full := []solver.Grid{gridtest.Grid(t, plainGrid), gridtest.Grid(t, mostSymmetricGrid), gridtest.Grid(t, symmetricGrid)}
	return rapid.Custom(func(t *rapid.T) solver.Grid {
		g := rapid.SampledFrom(full).Draw(t, "solution")
		stream := random.New(rapid.Uint64().Draw(t, "seed"), 0)
		kept := rapid.SampledFrom([]int{2, 5, 10, 17, 25, 35, 60, 78, 81}).Draw(t, "kept")
		noise := rapid.SampledFrom([]int{0, 0, 0, 1, 2, 9}).Draw(t, "noise")
		for c := range g {
			if noise > 0 {
				g[c] = uint8(1 + stream.Below(noise))
			}
			if stream.Below(solver.NumCells) >= kept {
				g[c] = 0
			}
		}
		return g
	})
}

func TestMinlexKnownValues(t *testing.T) {
	for grid, want := range map[string]string{
		"1..456...4......2...912...6.1...5.....5..729.8..6....43.....9.2....6......82...75": "........1..2..3.4..5.16.2.....7...84..96.17..7..4.9.....8.9..3..3.....9..94..76..",
		plainGrid:         "123456789457189236689273541236795418875641923941328657314962875562837194798514362",
		mostSymmetricGrid: mostSymmetricGrid,
		symmetricGrid:     symmetricGrid,
	} {
		g := gridtest.Grid(t, grid)
		for i := range uint64(3) {
			if got := Minlex(&g); got.String() != want {
				t.Errorf("Minlex(%s)\n got %s\nwant %s", g, got, want)
			}
			transform := Random(1, i)
			g = transform.Apply(&g)
		}
	}
}

func agreeWithBruteForce(t *testing.T, g solver.Grid) {
	t.Helper()
	if got, want := Minlex(&g), bruteForce(&g); got != want {
		t.Errorf("Minlex(%s)\n got %s\nwant %s", g, got, want)
	}
}

func TestMinlexAgreesWithBruteForce(t *testing.T) {
	for seed := range 6 {
		agreeWithBruteForce(t, anyGrid(t).Example(seed))
	}
}

func TestMinlexAgreesWithBruteForceAtLength(t *testing.T) {
	testkit.Long(t)
	for _, g := range awkwardGrids(t) {
		agreeWithBruteForce(t, g)
	}
	for seed := range 100 {
		agreeWithBruteForce(t, anyGrid(t).Example(100+seed))
	}
}

func TestMinlexIsLeastAndInvariant(t *testing.T) {
	testkit.Check(t, func(rt *rapid.T) {
		g := anyGrid(t).Draw(rt, "grid")
		transform := Random(rapid.Uint64().Draw(rt, "transform"), 0)
		image := transform.Apply(&g)
		minlex := Minlex(&g)
		if other := Minlex(&image); other != minlex {
			rt.Fatalf("equivalent grids have minlex %s and %s", minlex, other)
		}
		if bytes.Compare(image[:], minlex[:]) < 0 {
			rt.Fatalf("%s is smaller than the minlex %s", image, minlex)
		}
	})
}

// The search for any grid shares nothing with the table for solutions.
func TestSolutionsAgreeWithTheSearch(t *testing.T) {
	grids := []solver.Grid{gridtest.Grid(t, mostSymmetricGrid), gridtest.Grid(t, symmetricGrid)}
	for _, puzzle := range samples.Puzzles()[:40] {
		result, err := bands.Solve(t.Context(), puzzle, solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		grids = append(grids, result.Solution)
	}
	for i, g := range grids {
		transform := Random(1, uint64(i))
		g = transform.Apply(&g)
		if got, want := solutionMinlex(&g), searchMinlex(&g); got != want {
			t.Errorf("%s\n got %s\nwant %s", g, got, want)
		}
	}
}

func TestEachPairOfRowsHasAKeyOfItsOwn(t *testing.T) {
	table, keys := firstBands(), 0
	for _, pair := range &table.pairs {
		if pair.straight != noWay {
			keys++
		}
	}
	if keys != 12096 || len(table.classes) != 15 {
		t.Errorf("%d permutations in %d classes", keys, len(table.classes))
	}
}

// The number of prefixes is the search's work and its memory.
func TestAwkwardGridsKeepTheSearchSmall(t *testing.T) {
	for name, g := range awkwardGrids(t) {
		var s search
		s.start(&g)
		for r := range 9 {
			if s.nextRow(r%3 == 0); len(s.prefixes) > 200_000 {
				t.Fatalf("%s: %d prefixes of %d rows", name, len(s.prefixes), r+1)
			}
		}
	}
}

func BenchmarkMinlexAwkward(b *testing.B) {
	for name, g := range awkwardGrids(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Minlex(&g)
			}
		})
	}
}
