package lanes

import (
	"os"
	"regexp"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// candidates returns the bits of a board that mean something.
func candidates(b board) board {
	b[solver.NumCells+10] &= 1
	clear(b[solver.NumCells+11:])
	return b
}

// dive takes a puzzle in each lane down the first branches of its tree, and
// returns all that the kernel says on the way.
func dive(k kernel, puzzles []solver.Grid) (steps [][]step) {
	var boards [maxLanes]*board
	for i := range puzzles {
		boards[i] = new(board)
		k.load(boards[i], &puzzles[i])
	}
	steps = make([][]step, len(puzzles))
	for range 70 {
		report := k.round(&boards)
		var open stuck
		var lanes []int
		for lane := range puzzles {
			s := step{board: candidates(*boards[lane]), alive: report.alive.has(lane), moved: report.moved.has(lane), wide: report.wide.has(lane)}
			if s.alive && report.solved.has(lane) {
				k.store(&s.solution, boards[lane])
			} else if s.alive {
				open.boards[len(lanes)], lanes = boards[lane], append(lanes, lane)
			}
			steps[lane] = append(steps[lane], s)
		}
		k.choose(&open.cells, &open.boards, len(lanes))
		for i, lane := range lanes {
			boards[lane].split(open.cells[i], new(board))
			steps[lane][len(steps[lane])-1].cell = open.cells[i]
		}
	}
	return steps
}

type step struct {
	board              board
	alive, moved, wide bool
	cell               solver.Cell
	solution           solver.Grid
}

func TestKernelsAgreeBitForBit(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this build or CPU has only the plain Go kernel")
	}
	maker, puzzles := specimen.NewMaker(1), make([]solver.Grid, maxLanes)
	for range 4 {
		for i := range puzzles {
			puzzles[i] = [...]solver.Grid{maker.Any(), maker.Trap(), maker.Shuffle(specimen.Hard), maker.Solvable(i % 20)}[i%4]
		}
		vector, k := dive(fastest(), puzzles), new(plain)
		for first := 0; first < len(puzzles); first += k.lanes() {
			for i, steps := range dive(k, puzzles[first:first+k.lanes()]) {
				for round, want := range steps {
					if got := vector[first+i][round]; got != want {
						t.Fatalf("%s, round %d:\n avx2 %v\nplain %v", puzzles[first+i], round, got, want)
					}
				}
			}
		}
	}
}

// Short of registers, avo takes those of AVX-512 and says nothing.
func TestAssemblyNeedsOnlyWhatIsChecked(t *testing.T) {
	source, err := os.ReadFile("kernel_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if wide := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(source); wide != nil {
		t.Errorf("register %s needs AVX-512", wide)
	}
	lines := regexp.MustCompile(`// Requires: (.*)`).FindAllSubmatch(source, -1)
	if len(lines) == 0 {
		t.Fatal("no function says what it requires")
	}
	for _, line := range lines {
		if string(line[1]) != "AVX, AVX2" {
			t.Errorf("a function requires %s, which hasAVX2 does not cover", line[1])
		}
	}
}
