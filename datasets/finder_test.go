package datasets_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
)

var programFiles = []file{
	{name: "dump of one row", text: "BEGIN TRANSACTION;\nINSERT INTO game VALUES(0,'<z0>','<s0>');\nCOMMIT;\n", want: "2:p0/s0 +2"},
	{name: "constants", text: "digits = '123456789'\nrows = 'ABCDEFGHI'\n" + each("grid = '<p#>'\n"), want: "3:p0 4:p1 +2"},
	{name: "one table of TOML", text: "[[puzzle]]\nid = 0\ngrid = \"<p0>\"\n", want: "3:p0 +2"},
	{name: "a stump named like the puzzles", text: "p0 = '<p0>'\np1 = '53..7'\np2 = '<p2>'\n", want: "1:p0 2:!… 3:p2"},
	{name: "a quoted grid", text: "<g0>\n\nBob wrote:\n> " + strings.Join(rows(pairs()[1].puzzle), "\n> ") + "\n", want: "1:p0 12:p1 +1"},
	{
		name: "joined bands", want: "1:p0 4:p0 7:p0 10:p0 13:p0 16:p0 19:p0 22:p0 25:p0 28:p0 31:p0 34:p0 37:p0 40:p0 43:p0",
		text: strings.Repeat(fmt.Sprintf("var p = %q +\n %q +\n %q;\n", pairs()[0].puzzle[:27], pairs()[0].puzzle[27:54], pairs()[0].puzzle[54:]), 15),
	},
	{name: "two lists, on the user's word", text: twoLists, want: "2:p0 3:p1 6:s0 7:s1 +2", opts: datasets.Options{Format: "text"}},
}

var twoLists = "const puzzles = [\n" + each("'<p#>',\n") + "];\nconst solutions = [\n" + each("'<s#>',\n") + "];\n"

func TestMappingNamesTheMovesThatItLeaves(t *testing.T) {
	files := map[string]string{
		"puzzle,row,col,value\n<p0>,0,0,3\n":                                                "[row col value]",
		"puzzle,mask\n<p0>," + strings.Repeat(".xx", 27) + "\n":                             "[mask]",
		"puzzle,row,value\n<p0>,0,3\n":                                                      "[]",
		`{"puzzle":"<p0>","blanks":[0,1,5,7,8,9,10,12,13,14,15,17,18,19,20,21,23,25,26]}`:   "[blanks]",
		`{"puzzle":"<p0>","times":[20,21,25,27,28,29,30,32,33,34,35,37,38,39,40,41,93,95]}`: "[]",
		`{"puzzle":"<p0>","row_idx":0,"col_idx":0}`:                                         "[row_idx col_idx]",
		`{"puzzle":"<p0>","note":[{"row":0,"col":0,"v":3}]}`:                                "[note]",
	}
	for want, notes := range map[string][]string{
		"[note]": {
			"r1c1", "<vl><value3><r1><c1>", "Row 1 is missing 3, 4 and 8.", "Column 2 needs a 5", "Cell (1,1) = 3", "grid[0][0] = 3",
			"A1=3", "2r1c1", "把r1c1", "r1-c1", "Put 3 at (1, 1).", "So row 2, column 3 is 4.",
		},
		"[]": {
			"Each row, column and 3x3 box has 1-9, and 0 is empty.", "Row 1 is the top, and row 9 the bottom.", "Row 1 contains 1 to 9.",
			"The shape is (9, 9), and (0,0) is the top left.", "int grid[9][9] = {", "Row 1: ...\nRow 2: ...", "puzzles4_forum_hardest_1905",
		},
	} {
		for _, note := range notes {
			files[`{"puzzle":"<p0>","note":`+strconv.Quote(note)+"}"] = want
		}
	}
	labelled := "Fill in the digits 1-9."
	for r, row := range rows(pairs()[0].puzzle) {
		labelled += fmt.Sprintf(`\nRow %d is %s`, r+1, joined(row, "0", ", "))
	}
	files[`{"prompt":"`+labelled+`"}`] = "[]"
	for text, want := range files {
		r, got := open(t, expand(text), datasets.Options{}), "no record"
		drain(r, 100, func(b *datasets.Block, i int) {
			_, left := b.AppendMapped(nil, i, transposeGrid, nil)
			var names []string
			for _, column := range left {
				names = append(names, append([]string{"unnamed"}, r.Layout().Columns()...)[column+1])
			}
			got = fmt.Sprint(names)
		})
		if got != want {
			t.Errorf("left %s, want %s, in %s", got, want, text)
		}
	}
}
