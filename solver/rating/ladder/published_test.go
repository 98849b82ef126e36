package ladder

import (
	"encoding/csv"
	"maps"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// These tests hold the rater against ratings that Sudoku Explainer itself gave.
// Below 10 they ask for every one, as no shortcut may cost any.

func readTable(t testing.TB, name string) [][]string {
	t.Helper()
	file, err := os.Open(testkit.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// A published rating is a puzzle, its ER, and its EP and ED or empty strings.
type published []string

// compare rates a puzzle, and returns by how many tenths its ER is off and
// whether all three values are the same.
func (p published) compare(t *testing.T, r *Rater) (got Result, off int, same bool) {
	s := solve(t, gridtest.Grid(t, p[0]))
	got = s.rate(t, r, Options{Max: Everything})
	off = int(got.Rating) - int(parseValue(t, p[1]))
	return got, off, off == 0 && (p[2] == "" || got.Pearl == parseValue(t, p[2]) && got.Diamond == parseValue(t, p[3]))
}

// requireExact checks the puzzles with a published rating from lowest to below limit.
func requireExact(t *testing.T, all []published, lowest, limit Value) {
	var r Rater
	checked := 0
	for _, p := range all {
		if v := parseValue(t, p[1]); v < lowest || v >= limit {
			continue
		}
		if got, _, same := p.compare(t, &r); !same {
			t.Errorf("%s: got %+v", p, got)
		}
		checked++
	}
	if t.Logf("%d puzzles", checked); checked == 0 {
		t.Error("no puzzle was checked")
	}
}

func ratingsTable(t *testing.T) (all []published) {
	for _, row := range readTable(t, "ratings/ratings.csv")[1:] {
		all = append(all, row)
	}
	return all
}

func TestPublishedRatings(t *testing.T) {
	all := ratingsTable(t)
	t.Run("below 8.5", func(t *testing.T) { requireExact(t, all, 0, 85) })
	t.Run("below 10", func(t *testing.T) {
		testkit.Long(t)
		requireExact(t, all, 85, 100)
	})
}

func TestRatingsOfAnotherCollection(t *testing.T) {
	text, err := os.ReadFile(testkit.Shared(t, "formats/rating_ED.txt"))
	if err != nil {
		t.Fatal(err)
	}
	testkit.Long(t)
	var all []published
	for _, m := range regexp.MustCompile(`([.0-9]{81}) +ED=([.0-9]+)/([.0-9]+)/([.0-9]+)`).FindAllStringSubmatch(string(text), -1) {
		all = append(all, m[1:])
	}
	requireExact(t, all, 0, 100)
}

// From 10 up, Sudoku Explainer takes some steps in an order that it does not
// define, so a tenth either way is allowed.
func TestPublishedRatingsOfNestedChains(t *testing.T) {
	all := ratingsTable(t)
	testkit.Long(t)
	var r Rater
	seen := map[string]bool{}
	for _, p := range all {
		if parseValue(t, p[1]) < 100 || seen[p[1]] || parseValue(t, p[1]) > 114 {
			continue
		}
		seen[p[1]] = true
		if got, off, _ := p.compare(t, &r); off < -1 || off > 1 {
			t.Errorf("%s: got %+v", p, got)
		}
	}
	if len(seen) == 0 {
		t.Error("no puzzle was checked")
	}
}

func TestPublishedHistograms(t *testing.T) {
	table := readTable(t, "ratings/histograms.csv")
	testkit.Long(t)
	for column := 1; column < len(table[0]); column++ {
		name := table[0][column]
		want, got := map[Value]int{}, map[Value]int{}
		for _, row := range table[1:] {
			n, err := strconv.Atoi(row[column])
			if err != nil {
				t.Fatal(err)
			}
			if n > 0 {
				want[parseValue(t, row[0])] = n
			}
		}
		var r Rater
		for _, s := range solveAll(t, gridtest.Corpus(t, name+".txt")...) {
			got[s.rate(t, &r, Options{}).Rating]++
		}
		if name == "17-clue" {
			// From unique rectangles up, these counts are nearly all those of skfr,
			// which departs from the scale there.
			beyond := func(v Value, _ int) bool { return v >= UniqueRectangle.Base() }
			maps.DeleteFunc(got, beyond)
			maps.DeleteFunc(want, beyond)
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
	}
}
