package check

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/solver"
)

func TestNoPlantedFaultPassesInAnySize(t *testing.T) {
	const n = 5
	for _, size := range []int{4, 6, 8, 12, 16, 25} {
		shape, _ := solver.ShapeOfSize(size)
		var sound [][2]string
		for _, p := range runtest.Boards(t, shape, n) {
			sound = append(sound, [2]string{p.Puzzle.String(), p.Solution.String()})
		}
		for _, l := range layouts(t) {
			c, err := tryCheck(t, l.write(sound), Config{})
			if err != nil || c.Run.Records != n || c.StoredCompared != n {
				t.Errorf("%s, %s: a sound file is not read whole: %v", shape, l.name, err)
				continue
			}
			random := rand.New(rand.NewPCG(uint64(size), uint64(len(l.name))))
			for _, fault := range []string{"a wrong solution", "a lost cell"} {
				for _, at := range []int{0, 1 + random.IntN(n-1)} {
					records := slices.Clone(sound)
					records[at] = spoilers[fault](sound[at], random.IntN(size*size))
					planted, err := tryCheck(t, l.write(records), Config{})
					if err == nil && planted.Total() <= c.Total() {
						t.Errorf("%s, %s: %s in record %d passes", shape, l.name, fault, at+1)
					}
				}
			}
		}
	}
}

func TestColumnsOfSolutionsMustAgree(t *testing.T) {
	p, other := sound()[0], sound()[1]
	row := "puzzle,answer,solution\n" + p.puzzle.String() + "," + p.solution.String() + ","
	mustCheck(t, row+p.solution.String(), Config{}).want(t)
	if _, err := tryCheck(t, row+other.solution.String(), Config{}); err == nil {
		t.Error("a wrong grid under the second name passes")
	}
}
