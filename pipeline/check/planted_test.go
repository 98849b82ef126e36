package check

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A layout writes a file of records, which are each a puzzle and a solution or "".
type layout struct {
	name  string
	write func(records [][2]string) string
}

// framed returns the layout of records between a head and a tail. In a record, @P is the
// puzzle, @S the solution and @N its number. What is between « and » goes with the solution.
func framed(name, head, record, between, tail string, notation func(string) string) layout {
	return layout{name, func(records [][2]string) string {
		before, rest, _ := strings.Cut(record, "«")
		solved, after, _ := strings.Cut(rest, "»")
		var texts []string
		for i, r := range records {
			text := before + after
			if r[1] != "" {
				text = before + strings.ReplaceAll(solved, "@S", notation(r[1])) + after
			}
			texts = append(texts, strings.ReplaceAll(strings.ReplaceAll(text, "@P", notation(r[0])), "@N", fmt.Sprint(i+10)))
		}
		return head + strings.Join(texts, between) + tail
	}}
}

// drawn returns a notation with something between cells, and something between rows.
func drawn(left, cell, row, right string) func(string) string {
	return func(grid string) string {
		side := 9
		for _, other := range []int{4, 6, 8, 12, 16, 25} {
			if len(grid) == other*other || len(grid) == other*other-1 {
				side = other
			}
		}
		var rows []string
		for cells := range slices.Chunk(strings.Split(strings.ReplaceAll(grid, ".", "0"), ""), side) {
			for i, symbol := range cells {
				if symbol >= "A" {
					cells[i] = fmt.Sprint(strings.Index(solver.Symbols, symbol) + 1)
				}
			}
			rows = append(rows, strings.Join(cells, cell))
		}
		return left + strings.Join(rows, row) + right
	}
}

func byColumn(records [][2]string) string {
	var columns [2][]string
	for i, r := range records {
		for c, grid := range r {
			columns[c] = append(columns[c], fmt.Sprintf(`"%d":%q`, i, grid))
		}
	}
	return fmt.Sprintf(`{"p":{%s},"s":{%s}}`, strings.Join(columns[0], ","), strings.Join(columns[1], ","))
}

func layouts(t *testing.T) []layout {
	plain, nested := strings.Clone, drawn("[[", ",", "],[", "]]")
	table := framed("CSV", "id,puzzle,sol\n", "@N,@P,«@S»\n", "", "", plain)
	return []layout{
		table,
		framed("lines", "", "@P«,@S»\n", "", "", plain),
		framed("words", "", "no@N @P« @S»\n", "", "", plain),
		framed("titled lines", "", "Puzzle @N\n@P«;@S»\n", "", "", plain),
		framed("cells", "", "@P«,@S»\n", "", "", drawn("", ",", ",", "")),
		framed("prompts", "prompt,reply\n", "\"Solve:\n@P\",«\"It is\n@S\"»\n", "", "", drawn("", " ", "\n", "")),
		framed("stacked lines", "", "@P\n«@S\n»", "", "", plain),
		framed("nine lines", "", "Grid @N\n@P\n«\n@S\n»", "\n", "", drawn("", " ", "\n", "")),
		framed("JSON Lines", "", `{"id":@N,"board":@P«,"sol":@S»}`+"\n", "", "", nested),
		framed("chats", "", `{"m":[{"role":"user","content":"Solve @P"}«,{"role":"assistant","content":"It is @S"}»]}`+"\n", "", "", plain),
		framed("JSON list", "[\n", `{"p":"@P"«,"s":"@S"»}`, ",\n", "\n]\n", plain),
		framed("JSON by key", `{"v":1,"all":{`, `"no@N":{"p":@P«,"s":@S»}`, ",", "}}", nested),
		{"JSON by column", byColumn},
		framed("XML", "<all>\n", `<game id="a@N" p="@P"« s="@S"»/>`+"\n", "", "</all>\n", plain),
		framed("SQL", "INSERT INTO t VALUES ", `('a@N','@P'«,'@S'»)`, ",", ";\n", plain),
		{"Parquet", func(records [][2]string) string {
			var file bytes.Buffer
			source := datasets.Source{Reader: strings.NewReader(table.write(records))}
			if _, err := filter.Run(t.Context(), filter.Config{Source: source, Output: results.Output{Writer: &file, Format: "parquet"}}); err != nil {
				t.Fatal(err)
			}
			return file.String()
		}},
	}
}

// spoilers each plant a fault in a record.
var spoilers = map[string]func(r [2]string, cell int) [2]string{
	"a wrong solution": func(r [2]string, cell int) [2]string {
		wrong := "1"
		if r[1][cell] == '1' {
			wrong = "2"
		}
		return [2]string{r[0], r[1][:cell] + wrong + r[1][cell+1:]}
	},
	"a lost cell": func(r [2]string, cell int) [2]string { return [2]string{r[0][:cell] + r[0][cell+1:], ""} },
	"a 4×4":       func([2]string, int) [2]string { return [2]string{"1..4..1..1..4..1", ""} },
	"a 6×6":       func([2]string, int) [2]string { return [2]string{"1.3..6.5.1..2..5.4.6..3.3..6..6.5..2", ""} },
}

// The file has enough records to go far beyond the head, with solutions or without. Each
// fault is planted in four ways, of which a quick test takes one in turn.
func TestNoPlantedFaultPasses(t *testing.T) {
	for turn, l := range layouts(t) {
		t.Run(l.name, func(t *testing.T) {
			const n = 900
			var files [2][][2]string
			for _, p := range sound()[:n] {
				files[0] = append(files[0], [2]string{p.puzzle.String(), ""})
				files[1] = append(files[1], [2]string{p.puzzle.String(), p.solution.String()})
			}
			for solved, records := range files {
				c := mustCheck(t, l.write(records), Config{}).want(t)
				if c.Run.Records != n || c.StoredCompared != int64(solved*n) {
					t.Fatalf("a sound file has %d records and %d solutions", c.Run.Records, c.StoredCompared)
				}
			}
			random := rand.New(rand.NewPCG(1, uint64(len(l.name))))
			for f, fault := range slices.Sorted(maps.Keys(spoilers)) {
				for solved, sound := range files {
					for late, at := range []int{random.IntN(3), n - 1 - random.IntN(50)} {
						records := slices.Clone(sound)
						records[at] = spoilers[fault](files[1][at], random.IntN(81))
						if !testkit.IsLong() && 2*solved+late != (turn+f)%4 {
							continue
						}
						if c, err := tryCheck(t, l.write(records), Config{}); err == nil && c.Total() == 0 {
							t.Errorf("%s in record %d passes, among %d solutions", fault, at+1, solved*n)
						}
					}
				}
			}
		})
	}
}
