package filter

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
)

// dataset has n rows "id,group,clues,puzzle". Its column clues is not the number of givens.
func dataset(n int) string {
	text := []byte("id,group,clues,puzzle\n")
	for i, puzzle := range samples.Puzzles()[:n] {
		text = fmt.Appendf(text, "%d,g%d,%d,%s\n", i, i%3, 100+i, puzzle)
	}
	return string(text)
}

// ids returns those of the rows that a config selects from a pipe.
func ids(t *testing.T, input string, config Config) (ids []int, warnings string) {
	t.Helper()
	var out strings.Builder
	config.Source.Reader, config.Output.Writer = struct{ io.Reader }{strings.NewReader(input)}, &out
	config.Source.Warn = func(message string) { warnings += message }
	_, err := Run(t.Context(), config)
	runtest.Must(t, err)
	for _, row := range strings.Fields(out.String())[1:] {
		var id int
		if _, err := fmt.Sscanf(row, "%d,", &id); err != nil || !strings.Contains(input, "\n"+row+"\n") {
			t.Fatal("not a row of the input:", row)
		}
		ids = append(ids, id)
	}
	return ids, warnings
}

func TestWhereMixesInputAndComputedColumns(t *testing.T) {
	// The first puzzles rate 7.1, 2.6, 8.3 and 7.2.
	got, _ := ids(t, dataset(50), Config{Where: "clues < 104 and se_rating > 7.1 and status = unique or ID = 40"})
	if want := []int{2, 3, 40}; !slices.Equal(got, want) {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestSampleIsExactAndInOrderWithAnyWorkers(t *testing.T) {
	config := Config{Where: "id >= 100", Sample: 20, Per: "group", Seed: 5, Workers: 1}
	one, warnings := ids(t, dataset(1000), config)
	config.Workers = 4
	many, _ := ids(t, dataset(1000), config)
	var perGroup [3]int
	for _, id := range one {
		perGroup[id%3]++
	}
	if !slices.Equal(one, many) || !slices.IsSorted(one) || one[0] < 100 || perGroup != [3]int{20, 20, 20} || warnings != "" {
		t.Errorf("drew %d, then %d; %s", one, many, warnings)
	}
}

func TestSampleIsEven(t *testing.T) {
	const records, size, seeds = 20, 5, 4000
	var drawn [records]float64
	for seed := range uint64(seeds) {
		s := sample{size: size, seed: seed, groups: map[string]*group{}}
		for number := range uint64(records) {
			s.offer(nil, number)
		}
		for _, d := range s.groups[""].drawn {
			drawn[d.number]++
		}
	}
	// Each is drawn 1,000 times, give or take 27.
	if slices.Min(drawn[:]) < 900 || slices.Max(drawn[:]) > 1100 {
		t.Error(drawn)
	}
}

func TestShortSampleIsTold(t *testing.T) {
	for want, config := range map[string]Config{
		"the sample has only 10 records, not 11: there are no more":              {Sample: 11},
		`some values of group have fewer than 4 records: "g1" has 3, "g2" has 3`: {Sample: 4, Per: "group"},
	} {
		if got, warnings := ids(t, dataset(10), config); len(got) != 10 || warnings != want {
			t.Errorf("drew %d with the warning %q, want %q", got, warnings, want)
		}
	}
}

func TestSolutionsInAListOfTheirOwnAreNotLost(t *testing.T) {
	puzzles, solution := samples.Puzzles(), strings.Repeat("123456789", 9)
	for _, c := range []struct {
		solutions int
		column    string
		want      int // solutions written, or -1 for an error
	}{{2, "", 2}, {3, "", -1}, {3, "none", 0}} {
		solutions := strings.Repeat(fmt.Sprintf(",%q", solution), c.solutions)[1:]
		input := fmt.Sprintf(`{"puzzles":["%s","%s"],"solutions":[%s]}`, &puzzles[0], &puzzles[1], solutions)
		source := datasets.Source{Reader: strings.NewReader(input), Options: datasets.Options{SolutionColumn: c.column}}
		var out strings.Builder
		_, err := Run(t.Context(), Config{Source: source, Output: results.Output{Writer: &out}})
		if got := strings.Count(out.String(), solution); (err != nil) != (c.want < 0) || err == nil && got != c.want {
			t.Errorf("%+v: %d solutions are written, with the error %v", c, got, err)
		}
	}
}
