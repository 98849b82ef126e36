package datasets_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/gridmill/gridmill/datasets"
)

func TestMappingNamesTheMovesThatItLeaves(t *testing.T) {
	files := map[string]string{
		"puzzle,row,col,value\n<p0>,0,0,3\n":                 "[row col value]",
		"puzzle,row,value\n<p0>,0,3\n":                       "[]",
		`{"puzzle":"<p0>","row_idx":0,"col_idx":0}`:          "[row_idx col_idx]",
		`{"puzzle":"<p0>","note":[{"row":0,"col":0,"v":3}]}`: "[note]",
	}
	for want, notes := range map[string][]string{
		"[note]": {
			"r1c1", "<vl><value3><r1><c1>", "Row 1 is missing 3, 4 and 8.", "Column 2 needs a 5", "Cell (1,1) = 3", "grid[0][0] = 3",
			"A1=3", "Put 3 at (1, 1).", "So row 2, column 3 is 4.",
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
