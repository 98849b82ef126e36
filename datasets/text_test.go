package datasets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// each fills in a template for the first two sample puzzles, for which it has '#'.
func each(template string) string {
	return strings.ReplaceAll(template, "#>", "0>") + strings.ReplaceAll(template, "#>", "1>")
}

// tokens writes a grid as numbers with an offset.
func tokens(text string, offset int) string {
	var numbers []string
	for _, digit := range grid(expand(text)) {
		numbers = append(numbers, fmt.Sprint(int(digit)+offset))
	}
	return strings.Join(numbers, ",")
}

// beside draws a sample puzzle with its solution to the right, in a JSON string.
func beside(i int) (text string) {
	for r, row := range rows(pairs()[i].puzzle) {
		text += `\n` + joined(row, ".", " ") + " → " + joined(rows(pairs()[i].solution)[r], "", " ")
	}
	return text
}

// sparse has a row that could be one of a 4×4 grid.
const sparse = "1.2.3.....5.......6.........7.......8.........9......." + ".....1......2.......3......"

// rowsBetweenBars writes each row of a puzzle with spaces for blanks.
func rowsBetweenBars(puzzle string) (texts []string) {
	for _, row := range rows(puzzle) {
		texts = append(texts, joined(row, " ", "|"))
	}
	return texts
}

const (
	chat      = `[{"role":"user","content":"Solve <p#>"},{"role":"assistant","content":"It is <s#>."}]`
	inAndOut  = "1:p0/s0 2:p1/s1"
	underHead = "2:p0/s0 3:p1/s1"
)

var textFiles = []file{
	{name: "a row in a quoted note", text: "id,puzzle,note\n0,<p0>,\"Well,\nOK, <s9>, I think\nDone.\"\n1,<p1>,x\n", want: "2:p0 5:p1"},
	{name: "the puzzle again", text: "puzzle,prompt\n" + each("<p#>,\"Solve:\n<p#>\nAnswer:\"\n"), want: "2:p0 5:p1", layout: "CSV with header, puzzle in column 1"},
	{name: "prompt without quotes", text: "id,prompt,answer\n" + each("1,Solve this: <p#>,<s#>\n"), want: underHead, layout: "CSV…column 2 (within text), solution in column 3"},
	{name: "prompt on many lines", text: "prompt\tcompletion\n" + each("\"Solve:\n<g#>\"\t<answer><s#></answer>\n"), want: "2:p0/s0 12:p1/s1"},
	{name: "one column of texts", text: "text\n" + each("\"Solve:\n<g#>\nAnswer: <s#>\"\n"), want: "2:p0/s0 13:p1/s1", layout: "CSV with header…"},
	{name: "prompt and answer", text: each(`{"answer":"<s#>","prompt":"Each row has 1-9; 0 is empty.\n<w#>"}` + "\n"), want: inAndOut},
	{name: "one prompt in a row", text: "\"Solve:\n<g0>\",<s0>\n", want: "2:p0/s0 +1"},
	{name: "one prompt", text: `{"prompt":"Solve <p0>","completion":"It is <s0>"}`, want: "1:p0/s0", layout: "JSON Lines…"},
	{name: "puzzle and reply", text: each(`{"input":"<p#>","output":"It is <s#>"}` + "\n"), want: inAndOut},
	{name: "chat", text: each(`{"messages":` + chat + "}\n"), want: inAndOut},
	{name: "bare chats", text: each(chat + "\n"), want: inAndOut},
	{name: "chat of bare grids", text: each(`{"m":[{"from":"human","value":"<p#>"},{"from":"gpt","value":"<s#>"}]}` + "\n"), want: inAndOut},
	{name: "chats in a document", text: "[" + each(`{"id":1,"conversations":`+chat+"},\n") + "]", want: inAndOut},
	{name: "rejected chat", text: each(`{"rejected":` + strings.Replace(chat, "<s#>", "<s9>", 1) + `,"chosen":` + chat + "}\n"), want: inAndOut},
	{name: "ground truth", text: each(`{"guess":"<s9>","prompt":"Go: <a#>","reward":{"ground_truth":"<s#>"}}` + "\n"), want: inAndOut},
	{name: "example first", text: each(`{"text":"<p9> gives <s9>, for example. So <p#> gives <s#>"}` + "\n"), want: inAndOut},
	{name: "example as a turn", text: each(`{"text":"<p9> gives <s9>. So <p#> gives <s#>"}` + "\n"), want: inAndOut},
	{name: "example last", text: each(`{"prompt":"Solve <p#> as <p9> gives <s9>"}` + "\n"), want: "1:p0 2:p1"},
	{name: "escaped tags", text: each(`{"prompt":"\u003cp\u003e<p#>\u003c/p\u003e","answer":"<s#>"}` + "\n"), want: inAndOut},
	{name: "bad prompts", text: each(`{"prompt":"Solve <p#>"}`+"\n") + `{"prompt":"Solve <x2>"}` + "\n" + `{"prompt":"Hello"}`, want: "1:p0 2:p1 3:!puzzle has 80 cells, want 81 4:!puzzle has no grid in its text"},
	{name: "a prompt with two puzzles", text: each(`{"prompt":"Solve <p#>"}`+"\n") + `{"prompt":"Solve <p2> and <p3>"}`, want: "1:p0 2:p1 3:!puzzle has several puzzles in its text…"},
	{name: "symbols for blanks", text: `{"prompt":"Solve ` + blanks(pairs()[0].puzzle, "?") + `.","answer":"<s0>"}` + "\n" +
		`{"prompt":"Solve ` + joined(pairs()[1].puzzle, `\u25a1`, " ") + `","answer":"<s1>"}`, want: inAndOut},
	{name: "symbols in a column", text: "id,puzzle\n7," + blanks(pairs()[0].puzzle, "·") + "\n8," + blanks(pairs()[1].puzzle, "·"), want: "2:p0 3:p1"},
	{name: "answer beside its puzzle", text: `{"text":"` + beside(0) + `"}` + "\n" + `{"text":"Solve <p1>. ` + beside(1) + `"}`, want: inAndOut},
	{name: "None in a cell", text: "board\n" + strings.ReplaceAll(expand(each("\"<a#>\"\n")), "0", "None"), want: "2:p0 3:p1"},
	{name: "minus ones", text: strings.ReplaceAll(expand(each("<a#>\n")), "0", "-1"), want: "1:p0 2:p1"},
	{name: "tokens", text: `{"inputs":[` + tokens("<p0>", 1) + `],"labels":[` + tokens("<s0>", 1) + "]}", want: "1:p0/s0", layout: "…with cell offset 1…"},
	{name: "digits from zero", text: `{"puzzle":[` + strings.ReplaceAll(tokens("<p0>", -1), "-1", "null") + `],"solution":[` + tokens("<s0>", -1) + "]}", want: "1:p0/s0"},
	{name: "the same puzzle twice", text: each(`{"a":{"puzzle":"<p#>"},"b":{"puzzle":<a#>}}` + "\n"), want: "1:p0 2:p1"},
	{name: "tokens in columns", text: tokens("<p0>", -1) + "," + tokens("<s0>", -1), want: "1:p0/s0"},
	{name: "tokens on the user's word", text: "puzzle\n\"" + tokens("<p0>", 5) + "\"\n", want: "2:p0", opts: datasets.Options{CellOffset: new(5)}},
	{name: "a like record with one more given", text: "<all>\n<g><p0></g>\n<g>" + pairs()[0].solution[:9] + pairs()[0].puzzle[9:] + "</g>\n</all>\n", want: "2:p0 3:… +2"},
	{name: "other kinds in rows", text: each("<p#>\n") + "1..4.4..2..3..2.\n" + strings.Repeat("12.45..89", 81), want: "1:p0 2:p1 3:1..4.4..2..3..2. 4:12.45..89…"},
	{name: "deleted candidates in a row", text: each(":0000:x:<p#>:::\n") + ":0000:x:<p2>:213 513::\n", want: "1:p0 2:p1 3:!puzzle has pencilmarks…"},

	{name: "xml", text: "<all>\n" + each(`<g p="<z#>"><s><s#></s></g>`+"\n") + `<g p="<x2>"/>`, want: underHead + " 4:!puzzle has 80 cells, want 81 +1", layout: "grids within text, each with its solution"},
	{name: "sql", text: "INSERT INTO t VALUES " + each("(1,'<p#>'),") + "(1,'<p1>');", want: "1:p0 1:p1 1:p1"},
	{name: "sql with its columns", text: "CREATE TABLE t (id INT, puzzle TEXT, solution TEXT);\nINSERT INTO t VALUES " + each("(1,'<p#>','<s#>'),") + ";", want: "2:p0/s0 2:p1/s1 +1"},
	{name: "sql as wide as its columns", text: "CREATE TABLE t (puzzle TEXT, b INT);\nINSERT INTO t VALUES ('<p0>'),('<p1>');\nINSERT INTO t VALUES ('<p2>'),('<p3>');\n", want: "2:p0 2:p1 3:p2 3:p3 +1"},
	{name: "sql with two in each statement", text: "INSERT INTO t VALUES ('<p0>'),('<p1>');\nINSERT INTO t VALUES ('<p2>'),('<p3>');\n", want: "1:p0 1:p1 2:p2 2:p3"},
	{name: "more puzzles than names", text: "puzzle,solution\n<p0>,<s0>,<p1>,<s1>\n<p2>,<s2>,<p3>,<s3>\n", want: "2:p0/s0 2:p1/s1 3:p2/s2 3:p3/s3 +1"},
	{name: "another puzzle under its name", text: "puzzle|parent\n<p0>|<p1>\n<p2>|<p3>\n", want: "2:p0 3:p2"},
	{name: "another puzzle in a note", text: "<p0>;from=<p1>\n<p2>;from=<p3>\n", want: "1:p0 2:p2"},
	{name: "prompts joined", text: "prompt,answer\n" + each("Solve <p#>,<s#>\n") + "Solve <p2>,<s2>Solve <p3>,<s3>\n", want: underHead + " 4:!…second puzzle…"},
	{name: "spaces for blanks", text: strings.Repeat("\\begin{sudoku}\n|"+strings.Join(rowsBetweenBars(sparse), "|.\n|")+"|.\n\\end{sudoku}\n", 5), want: "2:… 13:… 24:… 35:… 46:… +…"},
	{name: "yaml", text: each("- answer: '<s#>'\n  question: <p#>\n") + "# <p9>\n", want: "1:p0/s0 3:p1/s1"},
	{name: "program", text: "ALL = [\n" + each("  '<p#>',\n") + "]\ndef main():\n  solve(ALL)\n", want: "2:p0 3:p1 +3"},
	{name: "statements", text: "CREATE TABLE t (p text);\n" + each("INSERT INTO t VALUES (1, '<p#>');\n") + "COMMIT;\n", want: "2:p0 3:p1 +2"},
	{name: "a header's last element", text: "const char *all[] = {\n" + each("  \"<p#>\",\n") + "  NULL\n};\n", want: "2:p0 3:p1 +2"},
	{name: "a header's macros", text: "#define N 9\n" + each("#define P \"<p#>\"\n") + "#define M 3\n", want: "2:p0 3:p1 +2"},
	{name: "a row in a declaration", text: strings.NewReplacer("],", "},\n", "[", "{", "]", "}").Replace(expand("int all = {<a0>,<a1>,<a2>};\n")), want: "1:p0 10:p1 19:p2"},
	{name: "a damaged puzzle in a header", text: "const char *all[] = {\n" + each("  \"<p#>\",\n") + "  \"<x2>\"\n};\n", want: "2:p0 3:p1 4:!puzzle has 80 cells, want 81 +2", layout: "CSV…"},
	{name: "damage in stacked lines", text: strings.Repeat("<p><p0></p>\n<s><s0></s>\n", 3) + "<p><x1></p>\n<s><s1></s>\n<p><p2></p>\n<s><s2>1</s>\n",
		want: "1:p0/s0 3:p0/s0 5:p0/s0 7:!puzzle has 80 cells, want 81 9:p2/has 82 cells, want 81"},
	{name: "damage in stacked rows", text: strings.ReplaceAll(expand("<r><g0>\n\n<S0>\n\n<g1>\n\n")+expand("<S1>")[1:], "\n", "</r>\n<r>"), want: "1:p0/s0 21:p1/has 8 cells in row 1, want 9 +…"},
	{name: "a footer is no program", text: each("\"<p#>\",1\n") + "Total: 2\n", want: "1:p0 2:p1 3:!…"},
	{name: "objects in a program", text: "export default [\n" + each("  {board: '<p#>'},\n") + "];\n", want: "2:p0 3:p1 +2"},
	{name: "many on a line", text: "<p0>,<p1>,<p2>", want: "1:p0 1:p1 1:p2"},
	{name: "predictions below", text: each("qz: <p#>\nsn: <s#>\npd: <s#>\n"), want: "1:p0/s0 4:p1/s1"},
	{name: "line, drawing and solution", text: each("<p#>\n<g#>\nSolved:\n<S#>\n"), want: "1:p0/s0 21:p1/s1"},
	{name: "state", text: "[Puzzle]\n<g0>\n[State]\n" + expand("<S0>")[:10] + expand("<g0>")[10:], want: "2:p0 +1"},
	{name: "repeats are records", text: "a <p0>\nb <p0>\nc <p1>\nd <p1>\n", want: "1:p0 2:p0 3:p1 4:p1"},
	{name: "two notations", text: "<g1>\n\n<g2>\n\n" + spaced("|???|???|???|"), want: "1:p1 11:p2 21:p0"},
	{name: "two on a line among grids", text: "<g0>\n\n<g3>\n<p1> <p2>\n", want: "1:p0 11:p3 20:!…second puzzle…"},
	{name: "own pencilmarks below", text: each("<g#>\n\n" + strings.Repeat("156 3 1247 156 3 1247 156 3 1247\n", 9) + "\n"), want: "1:p0 21:p1 +18"},
	{name: "easier grids are records", text: each("<g#>\n\n") + "<g2>\n\n" + expand("<S2>")[:10] + expand("<g2>")[10:] + "\n\n" + expand("<S2>")[:20] + expand("<g2>")[20:], want: "1:p0 11:p1 21:p2 31:… 41:…"},
	{name: "unreadable ones in markup", text: each(`<g p="<z#>"/>`+"\n") + `<g p="1200340000004321"/>` + "\n" + `<g p="` + blanks(pairs()[2].puzzle, "~") + `"/>`, want: "1:p0 2:p1 3:!…if it is 4×4… 4:!…stray character '~'…", opts: datasets.Options{Format: "text"}},
	{name: "cut short in markup", text: "<a><p0></a>\n<a>\n" + expand("<g1>")[:30], want: "1:p0 3:!puzzle has 3 rows, want 9 +1", opts: datasets.Options{Format: "text"}},
	{name: "an example column", text: each(`{"example":"<p9>","prompt":"Now <p#>","answer":"<s#>"}` + "\n"), want: inAndOut},
	{name: "reasoning after the answer", text: each(`{"m":[{"role":"user","content":"<p#>"},{"role":"assistant","content":"<s#>","reasoning":"<s9>"}]}` + "\n"), want: inAndOut},
	{name: "full grids with hashes", text: "solution,sha\n<s0>," + strings.Repeat("a1f93", 13) + "\n", want: "2:s0"},
	{name: "cut short below solutions", text: each("p = '<p#>'\ns = '<s#>'\n") + "p = '" + pairs()[2].puzzle[:28], want: "1:p0/s0 3:p1/s1 5:!…"},
	{name: "solutions under a label", text: each("<p#>\nSolution: <s#>\n"), want: "1:p0/s0 3:p1/s1"},
	{name: "a log", text: each("12:00:00,123 INFO solving <p#>\n12:00:00,456 INFO solved in 3 ms: <s#>\n"), want: "1:p0/s0 3:p1/s1"},
	{name: "times for ids", text: each("- id: 2024010112003010\n  puzzle: <p#>\n  solution: <s#>\n"), want: "2:p0/s0 5:p1/s1 +2"},
	{name: "places of clues", text: each("- clues: [" + strings.Repeat("[1, 2, 5], [1, 4, 3], ", 15) + "]\n  p: <p#>\n  s: <s#>\n"), want: "2:p0/s0 5:p1/s1 +2"},
	{name: "padded ids", text: each("- id: 0000000000000001\n  puzzle: <p#>\n"), want: "2:p0 4:p1 +2"},
	{name: "a line of dots", text: "solve(\"<p0>\")\n................\n", want: "1:p0"},
	{name: "printed lists", text: each("<a#> <A#>\n"), want: inAndOut},
	{name: "symbols above solutions", text: blanks(expand("<g0>"), "?") + "\n\n<S0>\n", want: "1:p0/s0"},
	{name: "a clashing 4×4 in a puzzle's place", text: "<all>\n" + each(`<g p="<z#>"/>`+"\n") + `<g p="1100004000120000"/>` + "\n</all>", want: "2:p0 3:p1 4:!…16 cells… +2", opts: datasets.Options{Format: "text"}},
	{name: "an id in a puzzle's place", text: each("<a id=\"<p#>\"/>\n<b id=\"1767269292417961089\"/>\n"), want: "1:p0 3:p1 +2", opts: datasets.Options{Format: "text"}},
	{name: "an ellipsis for dots", text: "Try [code]<p0>[/code]\nOr " + strings.Replace(pairs()[1].puzzle, "...", "…", 8), want: "1:p0 2:!…'…'…", opts: datasets.Options{Format: "text"}},
	{name: "three rows among grids", text: "<a><p0></a>\nThen:\n" + expand("<g1>")[:30] + "<a><p2></a>\n", want: "1:p0 3:!puzzle has 3 rows, want 9 6:p2 +…", opts: datasets.Options{Format: "text"}},
	{name: "bars and full stops", text: "\\begin{sudoku}\n|" + strings.Join(rowsBetweenBars("61729.583"+strings.Repeat(".", 72)), "|.\n|") + "|.\n", want: "2:61729.583… +1", opts: datasets.Options{Format: "text"}},
	{name: "symbols above", text: "123456789\n3x3\n<g0>\n", want: "3:p0 +2"},
	{name: "web page on the user's word", text: "<html><p><p0></p>", want: "1:p0", opts: datasets.Options{Format: "text"}},
}

var textRefusals = []file{
	{name: "unknown blank in a prompt", text: `{"prompt":"Solve ` + blanks(pairs()[0].puzzle, "~") + ` with digits from 1 to 9, one in each cell","answer":"<s0>"}`, want: `f: column "prompt" seems to hold puzzles…`},
	{name: "several in a prompt", text: each(`{"prompt":"Solve <p#> and then <p9> and <p8>"}`+"\n") + `{"prompt":"Solve <p3> and <p4>"}`, want: `f: column "prompt" holds several puzzles…`},
	{name: "several turns", text: each(`{"text":"Do <p#>: <s#>. Do <p9>: <s9>. Do <p8>: <s8>"}`+"\n") + `{"text":"Do <p3>: <s3>. Do <p4>: <s4>"}`, want: `f: column "text" holds several puzzles…`},
	{name: "letters in a prompt", text: `{"prompt":"Solve ` + strings.Repeat("A.B", 27) + `","answer":"<s0>"}`, want: `f: column "prompt" seems to hold puzzles…`},
	{name: "only the example", text: each(`{"prompt":"Example: <p9>. Now ` + strings.Repeat("r1c2=3, ", 9) + `","n":"#"}` + "\n"), want: `f: column "prompt" has the same puzzle…`},
	{name: "prompts that are all empty", text: "prompt,answer\n" + each(",<s#>\n"), want: "f:2: no puzzle found: puzzle is empty"},
	{name: "solutions at the back", text: each("<g#>\n\n") + each("<S#>\n\n"), want: "f: …separate lists…"},
	{name: "states in a table", text: "step,board\n" + each("1,<p#>\n2,<s#>\n"), want: "f: most puzzles are followed by more than one form…"},
	{name: "only solutions in markup", text: `<sudoku><solution of="the puzzle that is missing here"><s0></solution></sudoku>`, want: "f: no puzzle found, only full grids…"},
	{name: "deleted candidates", text: ":0000:x:<p0>:213 513::\n", want: "f: these are pencilmarks…"},
	{name: "candidates in lists", text: `{"c":[` + strings.Repeat("[1,2,5],[3],", 40) + "[4]]}", want: "f: these are pencilmarks…"},
}

func board(text string) *solver.Board { return new(grid(text).Board()) }

func transposeGrid(b solver.Board) {
	size := b.Shape.Size()
	for c, digit := range slices.Clone(b.Cells) {
		b.Cells[c%size*size+c/size] = digit
	}
}

func transposed(text string) string {
	g := grid(text)
	transposeGrid(g.Board())
	return g.String()
}

func TestMappedRecordsReadBack(t *testing.T) {
	for _, f := range slices.Concat(textFiles, tableFiles, gridFiles, jsonFiles) {
		r := open(t, expand(f.text), f.opts)
		var mapped []string
		var want []pair
		p := drain(r, 100, func(b *datasets.Block, i int) {
			e := entryOf(b, i)
			if b.IsBoard(i) {
				return // other sizes have a test of their own
			}
			if text, _ := b.AppendMapped(nil, i, transposeGrid, nil); e.Err == "" {
				if len(e.Stored) == solver.NumCells {
					e.Stored = transposed(e.Stored)
				}
				mapped, want = append(mapped, string(text)), append(want, pair{transposed(e.Puzzle), e.Stored})
			}
		})
		if len(mapped) < len(p.entries) || f.opts.Format != "" {
			continue
		}
		text := framed(r.Layout(), mapped)
		got := drain(open(t, text, f.opts), 100)
		if !slices.EqualFunc(got.entries, want, func(e entry, p pair) bool {
			return e.Puzzle == p.puzzle && (e.Stored == p.solution || strings.HasPrefix(e.Stored, "has ") && strings.HasPrefix(p.solution, "has "))
		}) {
			t.Errorf("%s: read back as %s from:\n%s", f.name, got.digest(), text)
		}
	}
}

func TestMappingFillsInASolution(t *testing.T) {
	for _, test := range []struct{ first, record, want string }{
		{"puzzle,solution,n\n<p1>,<s1>,1\n", "<p0>,,2\n", "<p0>,<s0>,2\n"},
		{"<p1>,1,<s1>\n", "<z0>\r\n", "<z0>,,<s0>\r\n"},
		{"<s1>;<p1>\n", "False;<p0>\n", "<s0>;<p0>\n"},
		{"\"<a1>\",\"<A1>\"\n", "\"<a0>\",oops\n", "\"<a0>\",\"<A0>\"\n"},
		{each("<c#>,<C#>\n"), "<c0>" + strings.Repeat(",", 81) + "\n", "<c0>,<C0>\n"},
		{`{"p":"<p1>","solution":"<s1>"}` + "\n", `{"p":"<p0>","solution":null}` + "\n", `{"p":"<p0>","solution":"<s0>"}` + "\n"},
		{`{"p":<a1>,"solution":<A1>}` + "\n", `{"p":<a0>}` + "\n", `{"p":<a0>, "solution": <A0>}` + "\n"},
		{`{"prompt":"Do <p1>","answer":"Is <s1>"}` + "\n", `{"prompt":"Do <p0>","answer":"Is <s9>!"}` + "\n", `{"prompt":"Do <p0>","answer":"Is <s0>!"}` + "\n"},
		{`{"text":"Do <p1>: <s1>"}` + "\n", `{"text":"Do <p0>: <s9>"}` + "\n", `{"text":"Do <p0>: <s0>"}` + "\n"},
		{`{"text":"Do <p1>: <s1>"}` + "\n", `{"text":"Do <p0>"}` + "\n", `{"text":"Do <p0>"}` + "\n left [0]"},
		{each("<p#>\n<s#>\n"), "<p0>", "<p0>\n<s0>\n"},
		{each("<p#>\n<s#>\n"), "<p0>\n<s9>", "<p0>\n<s0>\n"},
		{each("<g#>\n\n<S#>\n\n"), "<g0>\n\n<S9>\n", "<g0>\n\n<S0>\n"},
		{each(`<g p="<p#>" s="<s#>"/>`), `<g p="<p0>"/>`, "<p0>,<s0>\n"},
	} {
		var got string
		drain(open(t, expand(test.first+test.record), datasets.Options{}), 100, func(b *datasets.Block, i int) {
			text, left := b.AppendMapped(nil, i, func(solver.Board) {}, board(pairs()[0].solution))
			if got = string(text); len(left) > 0 {
				got += fmt.Sprint(" left ", left)
			}
		})
		if got != expand(test.want) {
			t.Errorf("%q became %q, want %q", test.record, got, test.want)
		}
	}
}

func TestFreeTextBeyondOneSearch(t *testing.T) {
	filler := strings.Repeat("<note>nothing to see here, 1 2 3</note>\n", 2000)
	text := repeated("<g id=\"%d\" p=\"%s\"><s>%s</s>\r\n</g>\r\n", 500) + filler + repeated("<g id=\"%d\" p=\"%s\" s=\"%s\"/>", 500)
	p := drain(open(t, text, datasets.Options{}), 100)
	for i, e := range p.entries {
		if want := pairs()[i%500]; e.Puzzle != want.puzzle || e.Stored != want.solution || e.Line != int64(min(2*i+1, 1001)+2000*(i/500)) {
			t.Fatalf("record %d is %+v", i, e)
		}
	}
	if len(p.entries) != 1000 {
		t.Errorf("got %d records, want 1000", len(p.entries))
	}
	checkBlocks(t, text, datasets.Options{}, 70)
}

func TestColumnsOfJSONHaveTypesAndLateKeysShow(t *testing.T) {
	text := strings.Repeat(expand(`{"a":1,"b":1,"c":null,"d":[1],"e":1,"m":{"p":"<p0>"}}`+"\n"+`{"a":2,"b":0.5,"c":true,"d":{},"e":"x","m":{"p":"<p0>"}}`+"\n"), 500)
	r := open(t, text+expand(`{"m":{"p":"<p0>","late":7}}`), datasets.Options{})
	var types []tabular.Type
	for c := range r.Layout().Columns() {
		types = append(types, r.Layout().Type(c))
	}
	if want := []tabular.Type{tabular.Integer, tabular.Float, tabular.Boolean, tabular.JSON, tabular.Text, tabular.Text}; !slices.Equal(types, want) {
		t.Errorf("got the types %v, want %v", types, want)
	}
	var late string
	if drain(r, 100, func(b *datasets.Block, i int) { late += string(b.Field(i, len(types))) }); late != "7" {
		t.Errorf("got %q beyond the columns, want 7", late)
	}
}

func TestAReplyWithoutAGridSaysSo(t *testing.T) {
	var got []string
	drain(open(t, expand("puzzle,pred\n<p0>,<s0>\n<p1>,I cannot solve this.\n<p2>,534\n"), datasets.Options{}), 100, func(b *datasets.Block, i int) {
		got = append(got, fmt.Sprint(b.AppendAnswersTo(nil, datasets.Board{}, i, 1)[0].Err))
	})
	if want := []string{"<nil>", "has no grid in its text", "has 3 cells, want 81"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
