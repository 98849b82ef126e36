package find_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

const (
	puzzle   = "37.....8.4.........86.1...7..7.4...16...9237...1.57.927..5..8...6.4.17....38..92."
	solution = "379264185412785639586913247297348561645192378831657492724539816968421753153876924"
	// sparse has an empty first, fifth and last row.
	sparse = ".........4.........86.1...7..7.4...1...........1.57.927..5..8...6.4.17..........."
	other  = ".7.4...8.4....9...5....6.2986..2.93...5.3.1.83..89..4.1......9279....35.24....7.."
)

// A notation draws a grid. In row, each ? is a cell, # the row's number from 1,
// ^ that from 0, and @ its letter. A real question mark is \x01.
type notation struct{ top, row, between, band, bottom, blank string }

func nine(cell, sep string) string { return strings.Repeat(cell+sep, 8) + cell }

func (n notation) draw(grid string) string {
	text := n.top
	for r := range 9 {
		if r > 0 {
			text += n.between
		}
		if r == 3 || r == 6 {
			text += n.band
		}
		row := strings.NewReplacer("#", strconv.Itoa(r+1), "^", strconv.Itoa(r), "@", string(rune('A'+r))).Replace(n.row)
		for _, c := range grid[9*r : 9*r+9] {
			row = strings.Replace(row, "?", strings.Replace(string(c), ".", n.blank, 1), 1)
		}
		text += row
	}
	return strings.ReplaceAll(text+n.bottom, "\x01", "?")
}

const (
	boxes = "? ? ? | ? ? ? | ? ? ?"
	frame = "+-------+-------+-------+\n"
)

var notations = map[string]notation{
	"compact":           {row: "?????????", blank: "."},
	"compact zeros":     {row: "?????????", blank: "0"},
	"compact bold":      {top: "**", row: "?????????", bottom: "**", blank: "0"},
	"compact stars":     {row: "?????????", blank: "*"},
	"question marks":    {row: "?????????", bottom: ".", blank: "\x01"},
	"a question":        {top: "Well—", row: "?????????", bottom: "\x01", blank: "."},
	"middle dots":       {row: "?????????", between: "\n", blank: "·"},
	"squares":           {row: "• " + boxes, between: "\n", band: "———————————\n", blank: "□"},
	"listed symbols":    {top: "[", row: nine("'?'", ", "), between: ", ", bottom: "]", blank: "\x01"},
	"symbols in a tag":  {top: `<g p="`, row: "?????????", bottom: `"/>`, blank: "·"},
	"dots between":      {row: nine("?", "·"), between: "\n", blank: "0"},
	"sentence":          {row: "?????????", bottom: ".", blank: "."},
	"rows in a line":    {row: "?????????", between: " ", bottom: ".", blank: "."},
	"slashes":           {row: "?????????", between: "/", blank: "x"},
	"bands":             {row: "?????????", band: "\n", blank: "_"},
	"lines":             {row: "?????????", between: "\r\n", blank: "_"},
	"dashes":            {row: nine("?", " "), between: "\n", band: "---+---+---\n", blank: "-"},
	"dashed rules":      {top: "---------\n", row: "?????????", between: "\n", band: "---------\n", bottom: "\n---------", blank: "0"},
	"spaced":            {row: nine("?", " "), between: "\n", band: "\n", blank: "0"},
	"all spaced":        {row: nine("?", " "), between: " ", bottom: ".", blank: "_"},
	"boxes":             {row: boxes, between: "\n", band: "------+-------+------\n", blank: "."},
	"spaced rules":      {row: boxes, between: "\n", band: "- - - - - - - - - - -\n", blank: "0"},
	"colons":            {row: "? ? ? : ? ? ? : ? ? ?", between: "\n", blank: "."},
	"threes":            {row: "???|???|???", between: "\n", band: "---|---|---\n", blank: "."},
	"joined by dashes":  {row: nine("?", "-"), between: "\n", blank: "0"},
	"space blanks":      {top: frame, row: "| " + boxes + " |", between: "\n", band: frame, bottom: "\n" + frame, blank: " "},
	"tight spaces":      {row: "|???|???|???|", between: "\n", blank: " "},
	"box drawing":       {top: "╔═══╤═══╗\n", row: "║ ? │ ? │ ? ║ ? │ ? │ ? ║ ? │ ? │ ? ║", between: "\n╟───┼───╢\n", blank: " "},
	"row labels":        {row: "Row #: " + nine("?", ", "), between: "\n", blank: "0"},
	"bold labels":       {row: "- **Row #:** " + nine("?", " "), between: "\n", blank: "."},
	"labels in a line":  {row: "r#=?????????", between: ", ", blank: "0"},
	"numbered":          {row: "#. " + nine("?", " "), between: "\n", blank: "."},
	"numbered brackets": {row: "#) " + nine("?", " "), between: "\n", blank: "0"},
	"numbered twice":    {top: "    1 2 3   4 5 6   7 8 9\n  " + frame, row: "# | " + boxes + " | #", between: "\n", band: frame, blank: "."},
	"lettered":          {top: "  1 2 3 4 5 6 7 8 9\n", row: "@ " + nine("?", " "), between: "\n", band: "\n", blank: "."},
	"pandas":            {top: "   0  1  2  3  4  5  6  7  8\n", row: "^  " + nine("?", "  "), between: "\n", blank: "0"},
	"markdown":          {top: "| " + nine(" ", " | ") + " |\n|" + nine("---", "|") + "|\n", row: "| " + nine("?", " | ") + " |", between: "\n", blank: " "},
	"markdown labels":   {top: "|    | C1 | C2 |\n|" + nine(":-:", "|") + "|\n", row: "| **R#** | " + nine("?", " | ") + " |", between: "\n", blank: " "},
	"tex colours":       {row: `\color{blue}{?} & ? & \textcolor{red!50}{?} & {\color[HTML]{FF0000} ?} & \cellcolor{gray}? & ? & ? & ? & ?`, between: " \\\\\n", blank: "0"},
	"terminal colours":  {row: "\x1b[1;31m?\x1b[0m ? ? | ? \x1b[38;5;4m?\x1b[m ? | ? ? ?", between: "\n", blank: "."},
	"markdown bold":     {row: "| " + nine("**?**", " | ") + " |", between: "\n", blank: "0"},
	"empty markup":      {row: "| " + nine("?", " | ") + " |", between: "\n", blank: `<b>\quad</b>`},
	"empty fields":      {top: "\n", row: nine("?", ","), between: "\n", bottom: "\n", blank: ""},
	"lists":             {top: "[", row: "[" + nine("?", ", ") + "]", between: ", ", bottom: "]", blank: "None"},
	"flat list":         {top: "[", row: nine("?", ","), between: ",", bottom: "]", blank: "-1"},
	"strings":           {top: "[", row: "[" + nine(`"?"`, ",") + "]", between: ",\n", bottom: "]", blank: ""},
	"characters":        {top: "char b[9][9] = {", row: "{" + nine("'?'", ",") + "}", between: ",\n", bottom: "};", blank: "."},
	"assignments":       {row: "board[^] = new int[] {" + nine("?", ", ") + "};", between: "\n", blank: "0"},
	"keys":              {top: "{", row: `"row#": [` + nine("?", ",") + "]", between: ",", bottom: "}", blank: "null"},
	"numpy floats":      {top: "array([", row: "[" + nine("?.", " ") + "]", between: "\n ", bottom: "])", blank: "0"},
	"floats":            {row: nine("?.0", ","), between: ";", blank: "0"},
	"wrapped":           {top: "[", row: nine("?", " "), between: " ", band: "\n", bottom: "]", blank: "0"},
	"a cell a line":     {top: "[\n", row: " [\n  " + nine("?", ",\n  ") + "\n ]", between: ",\n", bottom: "\n]", blank: "0"},
	"indented":          {top: "<array>\n", row: nine("\t\t<n>?</n>", "\n"), between: "\n", bottom: "\n</array>", blank: ""},
	"bracketed cells":   {row: nine("[?]", ""), between: "\n", blank: " "},
	"yaml":              {row: "- - " + nine("?", "\n  - "), between: "\n", blank: "null"},
	"xml rows":          {row: `<row n="#">?????????</row>`, blank: "0"},
	"xml attributes":    {row: `<row cells="` + nine("?", " ") + `"/>`, between: "\n", blank: "0"},
	"xml cells":         {top: "<grid>", row: nine(`<cell row="#" value="?"/>`, "\n"), between: "\n", bottom: "</grid>", blank: "0"},
	"html":              {top: "<table>", row: "<tr>" + nine(`<td class="c1">?</td>`, "") + "</tr>", bottom: "</table>", blank: ""},
	"html lines":        {top: "<table>", row: "<tr>\n" + nine("<td><b>?</b></td>", "\n") + "\n</tr>", bottom: "</table>", blank: "0"},
	"breaks":            {row: nine("?", "&nbsp;"), between: "<br/>", blank: "."},
	"tex":               {top: `\boxed{\begin{array}{|c|c|}\hline `, row: nine("?", " & "), between: ` \\ `, band: `\hline `, bottom: `\end{array}}`, blank: "0"},
	"tex bold":          {row: nine(`\textbf{?}`, " & "), between: " \\\\\n", blank: "0"},
}

// digest lists the grids of a text, with a "!" for each that is damaged.
func digest(t testing.TB, text string) string {
	var found []string
	end := 0
	for g := range find.All([]byte(text)) {
		if g.Start < end || g.End < g.Start || g.End > len(text) {
			t.Fatalf("a grid at %v follows one that ends at %d, in %q", g.Span, end, text)
		}
		if end = g.End; g.Fault != nil {
			found = append(found, "!")
			continue
		}
		at := g.Start
		for c, cell := range g.Cells {
			if char, _ := cells.Token(cell.In([]byte(text)), g.Size()); g.Symbols == "" && cells.Value(char) != g.Board().Cells[c] || cell.Start < at {
				t.Fatalf("cell %d is %d at %v, in %q", c, g.Board().Cells[c], cell, text)
			}
			at = cell.End
		}
		found = append(found, g.Board().String())
	}
	return strings.Join(found, " ")
}

func TestEveryNotationInEverySetting(t *testing.T) {
	for name, n := range notations {
		for _, setting := range []string{
			"%s\n\n%s",
			"Solve this 9x9 grid, with digits 1-9 (0 is empty): %s\nIt has 1 solution.\n\n**Answer 1:**\n```\n%s\n```\nDone in 2.5 s.",
			"<q>%s</q>\nLet me see.\nRow 1: 3 7 9 2 6 4 1 8 5\nSo the 答案 is\n<answer>%s</answer>",
		} {
			for _, p := range []string{puzzle, sparse} {
				text := fmt.Sprintf(setting, n.draw(p), n.draw(solution))
				for _, text := range []string{text, strconv.Quote(text), strconv.QuoteToASCII(text)} {
					if got, want := digest(t, text), p+" "+solution; got != want {
						t.Errorf("%s: got %q in:\n%s", name, got, text)
					}
				}
			}
		}
	}
}

func TestGridsThatAdjoin(t *testing.T) {
	for _, name := range []string{"lines", "spaced", "lists", "yaml", "xml rows", "row labels", "numbered", "a cell a line", "html"} {
		text := strings.Repeat(notations[name].draw(puzzle)+"\n"+notations[name].draw(other)+"\n", 4)
		if got, want := digest(t, text)+" ", strings.Repeat(puzzle+" "+other+" ", 4); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAnswerBesideItsPuzzle(t *testing.T) {
	for _, name := range []string{"lines", "spaced", "boxes", "threes", "squares", "lists", "markdown bold", "numbered", "row labels"} {
		for _, between := range []string{"    ", " | ", " -> ", "  →  ", " => ", "\t"} {
			for _, p := range []string{puzzle, sparse} {
				n := notations[name]
				n.top, n.bottom, n.between = "", "", "\n"
				left := strings.Split(n.draw(p), "\n")
				n.row = strings.NewReplacer("#. ", "", "• ", "", "Row #: ", "").Replace(n.row)
				text := "Puzzle and answer:\n"
				for i, right := range strings.Split(n.draw(solution), "\n") {
					text += left[i] + between + right + "\n"
				}
				if got := digest(t, text); got != p+" "+solution {
					t.Errorf("%s: got %q in:\n%s", name, got, text)
				}
			}
		}
	}
}

func TestFirstRowAsHeader(t *testing.T) {
	for _, rule := range []string{"---", ":-:", " --- ", "-"} {
		for _, blank := range []string{"0", ".", "_"} {
			table := func(grid string) string {
				text := notation{row: "| " + nine("?", " | ") + " |\n", blank: blank}.draw(grid)
				return strings.Replace(text, "\n", "\n|"+nine(rule, "|")+"|\n", 1)
			}
			text := table(puzzle) + "\n" + table(sparse) + "So:\n" + table("1"+solution[1:])
			if got := digest(t, text); got != puzzle+" "+sparse+" 1"+solution[1:] {
				t.Errorf("got %q in:\n%s", got, text)
			}
		}
	}
	// The numbers of the columns do not make up for a row.
	short := notation{row: nine("?", "|") + "\n", blank: "0"}.draw(puzzle)[18:]
	if got := digest(t, "1|2|3|4|5|6|7|8|9\n"+nine("---", "|")+"\n"+short); got != "!" {
		t.Errorf("got %q", got)
	}
}

func TestRowsAboveAGridAreNoPartOfIt(t *testing.T) {
	boxed := notation{top: frame, row: "| " + boxes + " |", between: "\n", band: frame, bottom: "\n" + frame}
	for name, n := range map[string]notation{"boxed": boxed, "markdown": notations["markdown"], "spaced": notations["spaced"]} {
		for _, above := range []string{"The last row is 1 5 3 8 7 6 9 2 4.", "3 7 9 2 6 4 1 8 5\n4 1 2 7 8 5 6 3 9"} {
			for _, answer := range []string{solution, "1" + solution[1:]} {
				if got := digest(t, above+"\n\n"+n.draw(answer)); got != answer {
					t.Errorf("%s below %q: got %q", name, above, got)
				}
			}
		}
	}
}

func TestAZeroInAnOuterBoxIsABlank(t *testing.T) {
	want := solution[:7] + "." + solution[8:]
	if got := digest(t, notation{row: boxes, between: "\n", blank: "0"}.draw(want)); got != want {
		t.Errorf("got %q", got)
	}
}

func TestSentenceOnTheLineOfAGrid(t *testing.T) {
	for _, name := range []string{"compact zeros", "spaced", "all spaced", "boxes", "lines", "threes"} {
		for _, setting := range []string{
			"Let me think...%s", "Solved.%s", "The last cell is 5. %s", "The last cell is 1. %s", "Blanks are 0. %s",
			"Use the digits 1-9. %s", "It lacked 3, 4, 8. %s", "%s (1 solution)", "%s (81 cells)", "%s. 2 were hard",
		} {
			n := notations[name]
			if n.bottom = ""; name == "threes" && strings.HasSuffix(setting, "hard") {
				continue
			}
			text := fmt.Sprintf(setting, n.draw(solution))
			if got := digest(t, text); got != solution {
				t.Errorf("got %q in:\n%s", got, text)
			}
			text = strings.Replace(text, n.draw(solution), n.draw(solution)[:len(n.draw(solution))-1]+"44", 1)
			if got := digest(t, text); strings.Trim(got, "!") != "" {
				t.Errorf("got %q in:\n%s", got, text)
			}
		}
	}
	for text, want := range map[string]string{
		solution + "...done": solution,
		"Blanks are 0. " + notations["spaced"].draw(puzzle):                       puzzle,
		"The rows are " + notations["numbered"].draw(puzzle):                      puzzle,
		"Solve " + notations["threes"].draw(puzzle):                               puzzle,
		"Solve " + notation{row: nine("?.", " ") + "\n", blank: "0"}.draw(puzzle): puzzle,
	} {
		if got := digest(t, text); got != want {
			t.Errorf("got %q in:\n%s", got, text)
		}
	}
}

func TestGridsInAdjoiningFields(t *testing.T) {
	n := notation{top: `"`, row: nine("?", " "), between: "\n", bottom: `"`, blank: "0"}
	if got := digest(t, n.draw(puzzle)+","+n.draw(solution)); got != puzzle+" "+solution {
		t.Errorf("got %q", got)
	}
}

func TestDamageIsReportedAndCostsOneGrid(t *testing.T) {
	lines := notations["lines"].draw(puzzle)
	for name, text := range map[string]string{
		"a cell short":   puzzle[1:],
		"a cell long":    "1" + solution,
		"a letter":       puzzle[:40] + "l" + puzzle[41:],
		"a symbol":       puzzle[:30] + "?" + puzzle[31:],
		"symbols, short": strings.ReplaceAll(puzzle[1:], ".", "□"),
		"a row short":    lines[11:],
		"a row long":     lines + "\n12_______",
		"a short row":    lines[:45] + lines[46:],
		"uneven rows":    strings.Replace(notations["lists"].draw(solution), "5], [4,", "5, 4], [", 1),
		"a ten":          strings.Replace(notations["spaced"].draw(solution), "3 7 9", "3 7 10", 1),
		"two blanks":     strings.Replace(lines, "4________", "400000000", 1),
		"a list is long": strings.Replace(notations["flat list"].draw(solution), "[", "[1,", 1),
	} {
		if got := digest(t, text+"\n\n"+lines); got != "! "+puzzle {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestUnrelatedNumbersMakeNoGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	repeat := func(pattern string, n int) string {
		return strings.Map(func(r rune) rune {
			if r == '?' {
				return '0' + random.Int32N(10)
			}
			return r
		}, strings.Repeat(pattern, n))
	}
	for name, text := range map[string]string{
		"prose":         repeat("I have ? apples. ", 81),
		"log":           repeat("user ????????? logged in\n", 9),
		"ids":           repeat("?????????\n", 90),
		"a long number": repeat("?", 200),
		"a table":       repeat(nine("?", ",")+"\n", 45),
		"a wide table":  repeat(nine("?", ",")+",?,?\n", 9),
		"a column":      repeat("?\n", 81),
		"a long list":   "[" + repeat("?, ", 200) + "]",
		"decimals":      repeat("?.1 ?.2 ?.3 ?.4 ?\n", 9),
		"dates":         repeat("202?-0?-1? ?\n", 9),
		"addresses":     repeat("??.??.??.???\n", 9),
		"a hash":        repeat("a?f?", 20) + "1",
		"rules":         strings.Repeat("-", 81) + "\n" + strings.Repeat("---------\n", 9),
		"columns":       notation{row: "Column #: " + nine("?", ",") + " ✓", between: "\n"}.draw(solution),
		"boxes":         notation{row: "Box #: ?????????", between: "\n"}.draw(solution),
	} {
		if got := digest(t, text); strings.Trim(got, "! ") != "" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAnswer(t *testing.T) {
	wrong, columns := "1"+solution[1:], ""
	for c := range solver.NumCells {
		columns += solution[c%9*9+c/9:][:1]
	}
	for text, want := range map[string]string{
		wrong + " no, " + solution + ", from " + puzzle:                          solution,
		"<answer>" + solution + "</answer> or " + wrong:                          solution,
		"<answer>" + wrong + "</answer><ANSWER>" + solution:                      solution,
		solution + "<answer>I give up</answer>":                                  "has no grid in its text",
		"It is " + solution[1:]:                                                  "has 80 cells, want 81",
		"<think>" + wrong + "</think>" + puzzle:                                  puzzle,
		`<answer format="grid">` + wrong + "</answer> " + solution:               wrong,
		solution + "\nColumns:" + notation{row: "\n#: ?????????"}.draw(columns):  solution,
		solution + strings.Repeat("\nA row has 1,2,3,4,5,6,7,8,9", 9):            solution,
		solution + " No: " + wrong + "1":                                         solution,
		solution + " No:\n" + notations["lines"].draw(wrong)[11:]:                solution,
		wrong[1:] + " No: " + solution + ", from " + puzzle[1:]:                  solution,
		solution + " No:\n" + notations["terminal colours"].draw(wrong) + " 4 4": solution,
		"So far: " + puzzle: puzzle,
		solution + notation{row: "\nCol #: ?????????"}.draw(wrong):    solution,
		solution + notation{row: "\nRow #: ????????? ok"}.draw(wrong): wrong,
	} {
		var g cells.Grid
		err := find.Answer(&g, []byte(text))
		if err == nil && g.Board().String() != want || err != nil && err.Error() != want {
			t.Errorf("got %v, %v, want %s, in %q", &g, err, want, text)
		}
	}
}

func TestPrompt(t *testing.T) {
	for text, want := range map[string]string{
		"Example: " + puzzle + " gives " + solution + ". Now: " + other:                                other + " false <nil>",
		puzzle + " then " + solution[:9] + puzzle[9:] + " " + solution:                                 puzzle + " false <nil>",
		puzzle + " gives " + solution + ", " + other + " gives " + strings.ReplaceAll(other, ".", "1"): other + " true <nil>",
		puzzle + " and " + other:                              other + " true <nil>",
		puzzle + " gives " + solution + ". Now: " + other[1:]: puzzle + " false has 80 cells, want 81",
		puzzle + " gives " + solution[1:]:                     puzzle + " false <nil>",
	} {
		var p find.Prompt
		err := p.Read([]byte(text))
		if got := fmt.Sprint(p.Last.Board(), " ", p.Several, " ", err); got != want {
			t.Errorf("got %s, want %s, in %q", got, want, text)
		}
	}
}

func FuzzAll(f *testing.F) {
	for _, n := range notations {
		f.Add("Solve: " + n.draw(puzzle) + "\n<answer>" + n.draw(solution))
	}
	var beside string
	for c := 0; c < solver.NumCells; c += 9 {
		beside += puzzle[c:c+9] + " → " + solution[c:c+9] + "\n"
	}
	f.Add(beside)
	f.Add(strings.Join(strings.Split(beside, ""), " "))
	f.Fuzz(func(t *testing.T, text string) {
		before := digest(t, text)
		// Words set a grid apart from whatever came before it.
		if got := digest(t, text+"\n>> and so the answer to all this is: "+solution); !strings.HasSuffix(got, solution) {
			t.Fatalf("got %q, and %q without the last grid", got, before)
		}
	})
}

// BenchmarkAll times texts of 1 MiB: usual ones, and those that make the most work.
func BenchmarkAll(b *testing.B) {
	for _, w := range [][2]string{
		{"reasoning", "Row 3 lacks 2, 4 and 9, so r3c1 must be **5** - the box has no other place for it.\n"},
		{"compact", "Puzzle: " + puzzle + "\n"},
		{"spaced", notations["boxes"].draw(puzzle) + "\n\n"},
		{"lists", notations["lists"].draw(puzzle) + "\n"},
		{"html", notations["html"].draw(puzzle)},
		{"digits", "1 2 3 "},
		{"rows", "1 2 3 4 5 6 7 8 9\n3 1 4 1 5 9 2 6 5\n2 7 1 8 2 8 1 8 2\n"},
		{"marks", "1 . _ x - * ,, 2\n"},
		{"brackets", "<a[(\\"},
	} {
		text := []byte(strings.Repeat(w[1], 1<<20/len(w[1])))
		b.Run(w[0], func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for range find.All(text) { //nolint:revive // the search is what is timed
				}
			}
		})
	}
}
