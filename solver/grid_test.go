package solver_test

import (
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
)

// full is a valid grid: each row is the one above it, rotated.
const full = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"

func parse(t *testing.T, text string) solver.Grid {
	t.Helper()
	g, err := solver.ParseGrid(text + strings.Repeat(".", solver.NumCells-len(text)))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTextAndCluesAtEveryCell(t *testing.T) {
	for c := range solver.NumCells {
		text := full[:c] + "." + full[c+1:]
		g := parse(t, text)
		if g.String() != text || g.Clues() != 80 {
			t.Errorf("%s reads back as %s, with %d clues", text, g, g.Clues())
		}
		if got, want := string(g.Append([]byte("7,"), '0')), "7,"+full[:c]+"0"+full[c+1:]; got != want {
			t.Errorf("Append = %s, want %s", got, want)
		}
	}
}

func TestParseGridTakesEveryBlank(t *testing.T) {
	if g := parse(t, ".0_-*xX9"); g != (solver.Grid{7: 9}) {
		t.Errorf("got %s", g)
	}
}

func TestParseGridNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		full[1:]:          "80 cells, want 81",
		full + "1":        "82 cells, want 81",
		"12é" + full[3:]:  "stray character 'é' at position 3",
		"\x1b" + full[1:]: `stray character '\x1b' at position 1`,
	} {
		if _, err := solver.ParseGrid(text); err == nil || err.Error() != want {
			t.Errorf("ParseGrid(%q) = %v, want %s", text, err, want)
		}
	}
}

func TestClash(t *testing.T) {
	for text, want := range map[string]string{
		".5......5":    "5 stands twice in row 1, at r1c2 and r1c9",
		"..9........9": "9 stands twice in column 3, at r1c3 and r2c3",
		"1.........1":  "1 stands twice in box 1, at r1c1 and r2c2",
	} {
		g := parse(t, text)
		if clash, ok := g.Clash(); !ok || clash.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, clash, ok, want)
		}
	}
}

func TestSolves(t *testing.T) {
	for _, c := range []struct {
		solution, puzzle string
		want             bool
	}{
		{full, "1.3", true},
		{full, "2", false},
		{full[:80], "", false},
		{"21" + full[2:], "", false},
	} {
		solution, puzzle := parse(t, c.solution), parse(t, c.puzzle)
		if got := solution.Solves(&puzzle); got != c.want {
			t.Errorf("%s solves %s: got %v", solution, puzzle, got)
		}
	}
}

// Swapping two cells, or two whole lines, can break any one kind of unit alone.
func TestSolvesAgreesWithClash(t *testing.T) {
	valid := parse(t, full)
	for a := range solver.NumCells {
		for b := range a {
			cells, rows, columns := valid, valid, valid
			cells[a], cells[b] = cells[b], cells[a]
			for k := range 9 {
				rows[a%9*9+k], rows[b%9*9+k] = valid[b%9*9+k], valid[a%9*9+k]
				columns[a%9+9*k], columns[b%9+9*k] = valid[b%9+9*k], valid[a%9+9*k]
			}
			var given solver.Grid
			given[a] = valid[a]
			for _, g := range []solver.Grid{cells, rows, columns} {
				if _, clash := g.Clash(); g.Solves(&solver.Grid{}) == clash || g.Solves(&given) != (!clash && g[a] == valid[a]) {
					t.Fatalf("%s is misjudged", g)
				}
			}
		}
	}
}

func TestStatusText(t *testing.T) {
	for want := solver.Unique; want <= solver.Malformed; want++ {
		var got solver.Status
		if err := got.UnmarshalText([]byte(want.String())); err != nil || got != want {
			t.Errorf("%s reads back as %s, %v", want, got, err)
		}
	}
	for _, text := range []string{"", "pending", "Unique"} {
		if new(solver.Status).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was taken for a status", text)
		}
	}
}
