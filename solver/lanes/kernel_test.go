package lanes

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// eachKernel runs a test for each kernel of this build that the CPU can run.
func eachKernel(t *testing.T, test func(*testing.T, kernelKind)) {
	for _, k := range kernels {
		t.Run(k.name, func(t *testing.T) {
			if !k.runs {
				t.Skip("needs a CPU with", k.needs)
			}
			test(t, k)
		})
	}
}

// eachVectorKernel leaves out the plain one, for tests that compare with it.
func eachVectorKernel(t *testing.T, test func(*testing.T, kernelKind)) {
	eachKernel(t, func(t *testing.T, k kernelKind) {
		if k.name == "go" {
			t.Skip("the others are held against this one")
		}
		test(t, k)
	})
}

func (k kernelKind) solver(opts solver.Options) solver.Solver { return newEngine(k.new(), opts) }

// boardOf loads one puzzle.
func boardOf(k kernel, puzzle solver.Grid) *board {
	b := new(board)
	k.load([]*board{b}, []solver.Grid{puzzle}, nil)
	return b
}

// solutionOf stores one board.
func solutionOf(k kernel, b *board) (solution solver.Grid) {
	k.store([]*solver.Grid{&solution}, []*board{b})
	return solution
}

// meaningful returns the bits of a board that mean something.
func meaningful(b board) board {
	b.bytes[solver.NumCells+10] &= 1
	clear(b.bytes[guessDigits+1:])
	return b
}

type step struct {
	board, rest        board
	alive, moved, wide bool
	solution           solver.Grid
}

// dive takes a puzzle in each lane down the first branches of its tree, and
// returns all that the kernel says on the way.
func dive(k kernel, puzzles []solver.Grid) (steps [][]step) {
	boards := make([]*board, k.lanes())
	for i := range boards {
		boards[i] = new(board)
	}
	k.load(boards, puzzles, nil)
	steps = make([][]step, k.lanes())
	for round := range 70 {
		var r report
		k.round(boards, &r)
		open, lanes := make([]*board, 0, k.lanes()), []int{}
		for lane, b := range boards {
			s := step{board: meaningful(*b), alive: r.alive.has(lane), moved: r.moved.has(lane), wide: r.wide.has(lane)}
			if s.alive && r.solved.has(lane) {
				s.solution = solutionOf(k, b)
			} else if s.alive {
				open, lanes = append(open, b), append(lanes, lane)
			}
			steps[lane] = append(steps[lane], s)
		}
		firsts := make([]*board, len(open))
		for i := range firsts {
			firsts[i] = new(board)
		}
		if round%4 != 3 {
			k.choose(open)
		}
		k.split(firsts, open)
		for i, lane := range lanes {
			steps[lane][round].rest, boards[lane] = meaningful(*open[i]), firsts[i]
		}
	}
	return steps
}

func TestKernelsAgreeBitForBit(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, kind kernelKind) {
		maker, k, p := specimen.NewMaker(1), kind.new(), new(plain)
		puzzles := make([]solver.Grid, k.lanes())
		for range 1024 / k.lanes() {
			for i := range puzzles {
				puzzles[i] = [...]solver.Grid{maker.Any(), maker.Trap(), maker.Shuffle(specimen.Hard), maker.Solvable(i % 20)}[i%4]
			}
			vector := dive(k, puzzles)
			for first := 0; first < len(puzzles); first += p.lanes() {
				for i, steps := range dive(p, puzzles[first:first+p.lanes()]) {
					for round, want := range steps {
						if got := vector[first+i][round]; got != want {
							t.Fatalf("%s, round %d:\n got %v\nwant %v", puzzles[first+i], round, got, want)
						}
					}
				}
			}
		}
	})
}

func TestLoadSeesEveryCellAbove9(t *testing.T) {
	eachKernel(t, func(t *testing.T, kind kernelKind) {
		k, boards := kind.new(), []*board{new(board), new(board), new(board)}
		for c := range solver.NumCells {
			for value := range 256 {
				puzzles := []solver.Grid{specimen.Hard, specimen.Hard, specimen.Hard}
				puzzles[value%3][c] = uint8(value)
				if inRange := k.load(boards, puzzles, nil); inRange != (value <= 9) {
					t.Fatalf("with %d in cell %d, load returned %v", value, c, inRange)
				}
			}
		}
	})
}

func TestWithKernel(t *testing.T) {
	for _, name := range []string{"go", "avx2", "avx512", "neon", "sse"} {
		runs := false
		for _, k := range kernels {
			runs = runs || k.name == name && k.runs
		}
		newSolver, err := WithKernel(name)
		if runs && (err != nil || solve(t, newSolver(solver.Options{}), specimen.Hard)[0].Status != solver.Unique) {
			t.Errorf("%s does not solve: %v", name, err)
		} else if !runs && !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s gave the error %v", name, err)
		}
	}
}

// An emulator that lacked a feature would skip a kernel's tests, and so pass.
func TestDefaultKernel(t *testing.T) {
	want := os.Getenv("GRIDMILL_TEST_KERNEL")
	if want == "" {
		t.Skip("GRIDMILL_TEST_KERNEL does not name the kernel to expect")
	}
	if Kernel() != want {
		t.Errorf("the kernel is %s, want %s", Kernel(), want)
	}
}

// The first row has some digits only in its first triad.
func TestAFullTriadHoldsNoOtherDigit(t *testing.T) {
	eachKernel(t, func(t *testing.T, kind kernelKind) {
		k := kind.new()
		for _, c := range []struct {
			confined, want uint8
			alive          bool
		}{{0b11, 0xff, true}, {0b111, 0b111, true}, {0b1111, 0, false}} {
			b := boardOf(k, solver.Grid{})
			for cell := 3; cell < 9; cell++ {
				b.bytes[cell] &^= c.confined
			}
			var r report
			k.round(slices.Repeat([]*board{b}, k.lanes()), &r)
			if r.alive.has(0) != c.alive || c.alive && b.bytes[0] != c.want {
				t.Errorf("%08b leaves %08b, and alive is %v", c.confined, b.bytes[0], r.alive.has(0))
			}
		}
	})
}

func TestBytesAreNumbersOfTheirOwn(t *testing.T) {
	for i := range 1 << 16 {
		a, b := uint8(i), uint8(i>>8)
		x, y, equal := uint64(a)*eachByte, uint64(b)*eachByte, uint8(0)
		if a == b {
			equal = 0xff
		}
		got := [...]uint64{addBytes(x, y), subtractBytes(x, y), equalBytes(x, y)}
		for op, want := range [...]uint8{a + b, a - b, equal} {
			if got[op] != uint64(want)*eachByte {
				t.Fatalf("operation %d of %d and %d gives %#x", op, a, b, got[op])
			}
		}
	}
}
