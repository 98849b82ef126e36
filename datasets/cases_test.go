package datasets_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
)

// A file is a template for [expand], and the digest of reading it.
type file struct {
	name, text, want string
	layout           string // "" is not checked
	opts             datasets.Options
}

var dashes = strings.Repeat("-", 81)

var tableFiles = []file{
	{name: "bare", text: "<p0>\n<z1>", want: "1:p0 2:p1", layout: "one puzzle a line"},
	{name: "kaggle", text: "quizzes,solutions\n<z0>,<s0>\n", want: "2:p0/s0", layout: "CSV with header, puzzle in column 1, solution in column 2"},
	{name: "three million", text: "id,puzzle,solution,clues,difficulty\n1,<p0>,<s0>,27,2.2\n", want: "2:p0/s0"},
	{name: "extreme", text: "source,question,answer,rating\nkaggle,<p0>,<s0>,0\n", want: "2:p0/s0"},
	{name: "solution first", text: "<s0>;<p0>\n<s1>;<p1>\n", want: "1:p0/s0 2:p1/s1", layout: "semicolon-separated, puzzle in column 2, solution in column 1"},
	{name: "names lie", text: "puzzle,solution\n<s0>,<p0>\n", want: "2:p0/s0"},
	{name: "only full grids", text: "id,solution\n1,<s0>\n", want: "2:s0"},
	{name: "full puzzle", text: "puzzle,solution\n<s0>,<s0>\n<p1>,<s1>\n", want: "2:s0/s0 3:p1/s1"},
	{name: "mask", text: "a,b\n" + strings.Repeat("01", 40) + "0,<p0>\n", want: "2:p0"},
	{name: "two puzzle columns, one named", text: "guess,puzzle\n<p1>,<p0>\n", want: "2:p0"},
	{name: "chosen columns", text: "<p0>,<p1>,<s0>,<s1>\n", want: "1:p1/s1", opts: datasets.Options{PuzzleColumn: "2", SolutionColumn: "column4"}},
	{name: "predictions", text: "q,answer,truth\n<p0>,<s1>,<s0>\n", want: "2:p0/s0", opts: datasets.Options{NotSolution: []string{"ANSWER"}}},
	{name: "named solution wins", text: "puzzle,result,solution\n<p0>,<s1>,<s0>\n", want: "2:p0/s0"},
	{name: "damaged solutions", text: "puzzle,answer\n<p0>,<x0>\n<p1>,oops\n", want: "2:p0/has 80 cells, want 81 3:p1/has a stray…"},
	{name: "placeholders", text: "puzzle,solution\n<p0>,TODO\n", want: "2:p0/has a stray…"},
	{name: "a label is no solution", text: "puzzle,label\n<p0>,easy\n", want: "2:p0"},
	{name: "no solution, on the user's word", text: "puzzle,solution\n<p0>,<s0>\n", want: "2:p0", opts: datasets.Options{SolutionColumn: "none"}},
	{name: "a damaged twin below", text: "puzzle,solution\n<p0>,<s0>\n<x0>,<s0>\n<p1>,<s1>\n<x1>,<s1>\n", want: "2:p0/s0 3:!… 4:p1/s1 5:!…"},
	{name: "another size for a title", text: "Mine\n1..4.4..2..3..2.,a\n<p0>,b\n", want: "2:!…16 cells, want 81 (if it is 4×4, give --box 2x2) 3:p0 +1"},
	{name: "solutions are counts", text: "puzzle,solutions\n<p0>,1\n", want: "2:p0", layout: "CSV with header, puzzle in column 1"},
	{name: "no solution", text: "Puzzle,Solution,\n<p0>,False,\n<p1>,<s1>,\n", want: "2:p0 3:p1/s1"},
	{name: "some solutions", text: "<p0>:0\n<p1>:2\n<p2>:1:<s2>\n", want: "1:p0 2:p1 3:p2/s2"},
	{name: "own results", text: "line,puzzle,solution,status,solutions\n1,,,malformed,0\n2,<p0>,<s0>,unique,1\n", want: "2:!puzzle is empty 3:p0/s0"},
	{name: "decimal commas", text: "1,5;<p0>;2,5\n", want: "1:p0"},
	{name: "comments", text: "# <p9>\n<p0> # a, b\n#<p8>\n<p1>#c\n", want: "2:p0 4:p1"},
	{name: "comment after the solution", text: "<p0>,<s0> # easy\n", want: "1:p0/s0"},
	{name: "puzzle in a comment", text: "<p0> # like <p1>\n", want: "1:p0"},
	{name: "hash ids", text: "#,puzzle\n#1,<p0>\n# a remark\n#2,<p1>\n", want: "2:p0 4:p1"},
	{name: "row commented out", text: "1,<p0>\n#2,<p1>\n3,<p2>\n", want: "1:p0 3:p2 +1"},
	{name: "spreadsheet errors", text: "1,<p0>\n#N/A,<p1>\n#NAME?\n", want: "1:p0 2:p1 3:!…"},
	{name: "title that says puzzles", text: "My best puzzles\n0 0.5 <s0> <p0> easy\n", want: "2:p0/s0 +1"},
	{name: "header commented out", text: "# puzzle,solution\n<p0>,<s0>\n", want: "2:p0/s0", layout: "CSV with header…"},
	{name: "names with spaces", text: "Easter Monster <p0> 1.5\nNugget <p1> 2\n<p2>\nA b c <p3> 1\n", want: "1:p0 2:p1 3:p2 4:p3"},
	{name: "drift with solutions", text: "a b <p0> <s0>\nc <p1> <s1>\nd <p2> <s2>\n<p3> <s3>\n", want: "1:p0/s0 2:p1/s1 3:p2/s2 4:p3/s3"},
	{name: "row names without a header", text: "\"puzzle\" \"solution\"\n\"1\" \"<p0>\" \"<s0>\"\n", want: "2:p0/s0"},
	{name: "wrappers", text: "'<z0>,1\n=\"<z1>\",2\n\"=\"\"<z2>\"\"\",3\n \"<z3>\" ,4\n", want: "1:p0 2:p1 3:p2 4:p3"},
	{name: "hint", text: "\uFEFFsep=;\r\nid;puzzle\r\n;\r\n1;<p0>\r\n", want: "4:p0"},
	{name: "titles", text: "My puzzles,,\n2026-01-02,,\n,,\nid,puzzle,n\n1,<p0>,2\n", want: "5:p0 +2"},
	{name: "a title each", text: "Puzzle 9\n<p0>\nPuzzle 10\n<p1>\n", want: "2:p0 4:p1 +2"},
	{name: "sections", text: "Easy\n====\n<p0>\n\nHard\n====\n<p1>\noops\n", want: "3:p0 7:p1 8:!… +4"},
	{name: "rules as long as a 4×4", text: each("<p#>\n" + dashes[:16] + "\n"), want: "1:p0 3:p1 +2"},
	{name: "ids as long as a 6×6", text: "id,start\n00000000-0000-0000-0000-000000000001,<p0>\n00000000-0000-0000-0000-000000000007,<p1>\n", want: "2:p0 3:p1"},
	{name: "16 counts first", text: each("[0, 0, 0, 2, 0, 3, 0, 1, 3, 0, 0, 0, 1, 0, 1, 3]\t<p#>\n"), want: "1:p0 2:p1"},
	{name: "cells named as squares", text: "id" + strings.Repeat(",A1,B2,C3", 27) + "\n0,<c0>\n", want: "2:p0"},
	{name: "markdown", text: "| id | puzzle |\n|----|" + dashes + "|\n| 1 | <p0> |\n", want: "3:p0 +1"},
	{name: "counts", text: "1\n<z0>\n1\n<z1>\n", want: "2:p0 4:p1 +1"},
	{name: "joined", text: "quizzes,solutions\n<p0>,<s0>\n\uFEFFPuzzle,Solution\n<p1>,<s1>\n", want: "2:p0/s0 4:p1/s1"},
	{name: "joined without headers", text: "<p0>,<s0>\n<p1>,<s1>\n<s2>,<p2>\n", want: "1:p0/s0 2:p1/s1 3:!puzzle is in column 2, want column 1…"},
	{name: "joined without a line end", text: "<p0>,<s0>\n<p1>,<s1><p2>,<s2>\n<p3>,<s3>\n", want: "1:p0/s0 2:!…second puzzle… 3:p3/s3"},
	{name: "joined after a rating", text: "id,puzzle,n\n1,<p0>,3\n2,<p1>,43,<p2>,5\n", want: "2:p0 3:!…second puzzle…"},
	{name: "line ends", text: "<p0>\r<p1>\r\n<p2>\n\r<p3>\r\r\n<p4>\x1A", want: "1:p0 2:p1 3:p2 5:p3 7:p4"},
	{name: "lines that are alike only on average", text: "<p0>,aa\n<p1>,a\n\n<p2>,aa", want: "1:p0 2:p1 4:p2"},
	{name: "blanks", text: blanks(pairs()[0].puzzle, "-") + "\n" + dashes + "\n" + blanks(pairs()[1].puzzle, "X"), want: "1:p0 2:empty 3:p1"},
	{name: "only dashes", text: dashes, want: "1:empty"},
	{name: "all quoted", text: "\"n\",\"puzzle\",\"s\"\n\"\",\"<p0>\",\"<s0>\"\n\"2\",\"<x1>\",\"\"\n\"3\",\"<z2>\",\"<s2>1\"\n\"4,\",\"<p3>\"\n\"5\",\"<p4>\"5\n", want: "2:p0/s0 3:!…80 cells… 4:p2/has 82 cells, want 81 5:p3 6:!…"},
	{name: "quoted lines", text: "note,puzzle\n\"a\n\"\"b\"\",\n# c\",<p0>\n,<p1>\n", want: "2:p0 5:p1"},
	{name: "quoted grid", text: "id,puzzle\n1,\"<g0>\"\n2,\"<g1>\"\n", want: "2:p0 11:p1"},
	{name: "list on a line of a field", text: "prompt,n\n\"Solve:\n<a0>\",1\n\"Solve:\n<a1>\",2\n", want: "2:p0 4:p1"},
	{name: "list as a line of a field", text: "\"Solve:\n<a0>\nThanks\";1\n\"Solve:\n<a1>\nThanks\";2\n", want: "1:p0 4:p1"},
	{name: "JSON as a line of a field", text: "prompt\n\"Solve:\n{\"\"grid\"\": <a0>}\n\"\n\"Solve:\n{\"\"grid\"\": <a1>}\n\"\n", want: "2:p0 5:p1"},
	{name: "JSON below a title with a quote", text: "5\" grids\n\n{\"n\":1,\"puzzle\":\"<p0>\"}\n{\"n\":2,\"puzzle\":\"<p1>\"}\n", want: "3:p0 4:p1 +1", layout: "JSON Lines, puzzle in \"puzzle\""},
	{name: "list in a field", text: "board,solved\n\"<a0>\",\"<A0>\"\n", want: "2:p0/s0"},
	{name: "unclosed quote", text: "<p0>,\"a\n<p1>,b\n<p2>,5\"\n", want: "1:!a quote is never closed 2:p1 3:p2"},
	{name: "unclosed quote before the puzzle", text: "n,puzzle\n\"a,<p0>\n\"b\",<p1>\n", want: "2:!a quote is never closed 3:p1"},
	{name: "first row short", text: "<x0>\n<p1>\n", want: "1:!puzzle has 80 cells, want 81 2:p1"},
	{name: "first row a stump", text: "53..7\n<p1>\n", want: "1:!puzzle has 5 cells, want 81 2:p1"},
	{name: "first row words", text: "1,oops,easy\n2,<p1>,hard\n", want: "1:!puzzle has a stray character 'o' at position 1 2:p1"},
	{name: "first row letters", text: strings.Repeat("a", 81) + "\n<p1>\n", want: "1:!…stray character 'a' at position 1 2:p1"},
	{name: "first row after the header", text: "puzzle\noops\n<p1>\n", want: "2:!… 3:p1"},
	{name: "first puzzle empty", text: ",<s0>\n<p1>,<s1>\n", want: "1:!puzzle is empty 2:p1/s1"},
	{name: "strays", text: "<p0>\n<x0>\x1b\n<x0>é\n<x0>\xe9\n<p0>5\nhello\n", want: `1:p0 2:!…character '\x1b' at position 81 3:!…'é' at position 81 4:!…byte 0xe9… 5:!…82 cells… 6:!…`},
	{name: "dropped zero", text: "<z0>\n" + strings.Repeat("10", 40) + "\n", want: "1:p0 2:!puzzle has 80 cells, want 81 (a spreadsheet may have dropped a leading zero)"},
	{name: "one number", text: "<z0>\n4.3E+78\n", want: "1:p0 2:!…spreadsheet…"},
	{name: "ragged", text: "id,puzzle,solution\n1\n<p0>,<s0>\n3,<p1>\n4,<p2>,<s2>,x\n", want: "2:!puzzle is missing… 3:!puzzle is in column 1… 4:p1 5:p2/s2"},
	{name: "mostly damaged", text: "<x0>,<s0>\n<x1>,<s1>\n<x2>,<s2>\n<p3>,<s3>\n", want: "1:!… 2:!… 3:!… 4:p3/s3"},
	{name: "damaged on the user's word", text: "<x0>\n", want: "1:!puzzle has 80 cells, want 81", opts: datasets.Options{Format: "lines"}},
	{name: "every line", text: "prediction\nNo idea\n\n12\n# c\n<s0>\n---\n", want: "2:!… 3:!puzzle is empty 4:!… 6:s0 7:!…", opts: datasets.Options{EveryLine: true}},

	{name: "cells", text: "<c0>\n<c1>\n", want: "1:p0 2:p1", layout: "CSV, puzzle in columns 1 to 81"},
	{name: "empty cells", text: "<e0>\n<e1>,\n<e2>\n", want: "1:p0 2:!puzzle has 82 cells, want 81 3:p2"},
	{name: "cells, empty row", text: "<e0>\n" + strings.Repeat(",", 80) + "\n" + strings.Repeat(" ,", 80) + " ", want: "1:p0 3:empty +1"},
	{name: "spaced cells", text: "<w0>\n<w1> 5\n<w2>\n", want: "1:p0 2:!… 3:p2"},
	{name: "cells between ids", text: "1,<c0>,3\n2,<c1>,4\n", want: "1:p0 2:p1", opts: datasets.Options{PuzzleColumn: "2"}},
	{name: "cells and solution", text: "<c0>,<C0>\n<c1>,<C1>\n", want: "1:p0/s0 2:p1/s1", layout: "CSV, puzzle in columns 1 to 81, solution in columns 82 to 162"},
	{name: "cells with header", text: "id" + strings.Repeat(",cell", 81) + "\nab,<c0>\n", want: "2:p0", layout: "CSV with header, puzzle in columns 2 to 82"},
	{name: "cells, first row short", text: joined(pairs()[0].puzzle[1:], "0", ",") + "\n<c1>\n", want: "1:!puzzle has 80 cells, want 81 2:p1"},
	{name: "cells, one stray", text: "<c0>\n1<c1>\n<c2>\n", want: "1:p0 2:!puzzle has \"1…\" for cell r1c1… 3:p2"},
	{name: "cells as floats", text: strings.ReplaceAll(expand("<c0>,"), ",", ".0,") + "1.5\n", want: "1:p0"},
	{name: "cells with exponents", text: strings.ReplaceAll(expand("<c0>,"), ",", "E+00,") + "a\n", want: "1:p0"},
	{name: "cells out of order, on the user's word", text: sortedCellNames() + "\n<c0>\n", want: "2:p0", opts: datasets.Options{PuzzleColumn: "c0"}},
	{name: "cells placed by their names", text: "id" + strings.Repeat(",c1", 81) + "\n0,<c0>\n", want: "2:p0"},
	{name: "cells counted by the header", text: "id" + strings.Repeat(",c1", 81) + "\n<c0>\n1,<c1>\n", want: "2:!… 3:p1"},
	{name: "list in a program", text: "const easy = [\n  '<p0>',\n  '<p1>',\n];\n", want: "2:p0 3:p1 +2"},
	{name: "full grids among puzzles", text: "<p0>\n<s1>\n<p2>\n<s3>\n", want: "1:p0 2:s1 3:p2 4:s3"},
	{name: "solutions below, on the user's word", text: "<p0>\n<s0>\n", want: "1:p0 2:s0", opts: datasets.Options{Format: "lines"}},
	{name: "rows as fields", text: "a,<r0>\nb,<r1>\n", want: "1:p0 2:p1"},
}

var gridFiles = []file{
	{name: "one", text: "<g0>", want: "1:p0", layout: "nine-line grids"},
	{name: "euler", text: "Grid 01\n<g0>\nGrid 02\n<g1>\n", want: "2:p0 12:p1 +2"},
	{name: "sadman", text: "#AAnon\n[Puzzle]\n<g0>\n", want: "3:p0 +1"},
	{name: "ruled", text: "<g0>\n" + dashes + "\n<g1>\n========\n<g2>\n", want: "1:p0 10:p1 21:p2"},
	{name: "dated", text: "2026-01-02\n<g0>\n2026-01-03\n<g1>\n", want: "2:p0 12:p1 +2"},
	{name: "column numbers", text: "1 2 3 4 5 6 7 8 9\n<g0>\n", want: "2:p0 +1"},
	{name: "move log", text: "<g0>\n\nI001\nE450023\nE480123\n", want: "1:p0 +3"},
	{name: "count", text: "2\n<g0>\n\n<g1>\n", want: "2:p0 12:p1"},
	{name: "first short", text: "<G0>\n\n<g1>\n", want: "1:!puzzle has 8 rows, want 9 10:p1"},
	{name: "two short", text: "<G0>\n\n<G1>\n\n<g2>\n", want: "1:!… 10:!… 19:p2"},
	{name: "short among grids without gaps", text: "<g0>\n<G1>\n<g2>\n<g3>\n<g4>\n<g5>\n", want: "1:p0 10:!puzzle has 17 rows, and it is not clear… 27:p3 36:p4 45:p5"},
	{name: "two halves", text: expand("<g0>")[:40] + "\n" + expand("<g0>")[:50] + "\n<g1>", want: "1:!puzzle has 4 rows, want 9 6:!puzzle has 5 rows, want 9 12:p1"},
	{name: "stray empty line", text: expand("<g0>")[:40] + "\n" + expand("<g0>")[40:] + "\n\n<g1>", want: "1:p0 12:p1"},
	{name: "long", text: "<g0>\n.........\n\n<g1>\n", want: "1:!puzzle has 10 rows, want 9 12:p1"},
	{name: "stray", text: "<G0>\n..3.?.1..\n\n<g1>\n", want: "1:!puzzle has a stray character '?' at position 5 of row 9 11:p1"},
	{name: "row of words", text: "1........\n.........\noops\n" + strings.Repeat(".........\n", 6) + "\n<g1>\n", want: "1:!…of row 3 11:p1"},
	{name: "cut off", text: "<g0>\n\n12.......\n", want: "1:p0 11:!puzzle has 1 row, want 9"},
	{name: "a line among grids", text: "<g0>\n<p1>\n<x2>\n", want: "1:p0 10:p1 11:!…80 cells…"},
	{name: "solution beside", text: strings.NewReplacer(`\n`, "\n", "→", "|").Replace(beside(0)), want: "2:p0/s0", layout: "nine-line grids, each with its solution beside it"},
	{name: "solutions below", text: "<g0>\n\n<S0>\n\n<g1>\n\nSolved:\n<S1>\n", want: "1:p0/s0 21:p1/s1 +1", layout: "nine-line grids, each with its solution below it"},
	{name: "solutions below lines", text: "<p0>\n<s0>\nGivens: 27\n<z1>\n<s1>", want: "1:p0/s0 4:p1/s1 +1", layout: "one puzzle a line, each with its solution below it"},
	{name: "solutions below, named", text: "Puzzle: <p0>\nSolution: <s0>\n\nPuzzle: <p1>\nSolution: <s1>\n", want: "1:p0/s0 4:p1/s1"},
	{
		name: "solutions below, some bad", text: strings.Repeat("<p0>\n<s0>\n", 4) + "<x1>\n<s1>\n<p2>\n<p3>\n<s4>\noops\n<s5>\n<p6>\n<s6>7\n",
		want: "1:p0/s0 3:p0/s0 5:p0/s0 7:p0/s0 9:!…80 cells… 11:p2 12:p3/s4 15:!puzzle is missing above this solution 16:p6/has 82 cells, want 81 +1",
	},
	{name: "empty rows after the last grid", text: strings.Repeat(regexp.MustCompile(`((?:\d?,){8}\d?),`).ReplaceAllString(expand("<e0>"), "$1\n")+"\n\n", 2) + ",,,,,,,,\n,,,,,,,,\n", want: "1:p0 11:p0 +2"},
	{name: "spaces in cells", text: "╔═══╤═══╗\n" + spaced("║ ? │ ? │ ? ║ ? │ ? │ ? ║ ? │ ? │ ? ║"), want: "1:p0"},
	{name: "spaces in double bars", text: spaced("|?|?|?||?|?|?||?|?|?|"), want: "1:p0"},
	{name: "spaces in boxes", text: spaced("  | ? ? ? | ? ? ? | ? ? ? |") + "\n" + spaced("? ? ? | ? ? ? | ? ? ?") + "\n" + spaced("???|???|???"), want: "1:p0 11:p0 21:p0"},
	{name: "spaces out of step", text: spaced("| ? ? ? | ? ? ? | ? ? ? |") + "\n" + strings.Replace(spaced("| ? ? ? | ? ? ? | ? ? ? |"), "|     1 |", "|    1  |", 1), want: "1:p0 12:!puzzle has 8 rows, want 9 +1"},
	{name: "dotted rules", text: expand("<g0>")[:30] + "...+...+...\n" + expand("<g0>")[30:60] + "...+...+...\n" + expand("<g0>")[60:], want: "1:p0"},
	{name: "pandas index", text: ",0,1,2,3,4,5,6,7,8\n" + labelled("012345678", ",", ""), want: "2:p0 +1"},
	{name: "lettered rows", text: "  1 2 3 4 5 6 7 8 9\n" + labelled("ABCDEFGHI", " ", "."), want: "2:p0 +1"},
	{name: "numbered row short", text: labelled("123456789", " ", "0") + "\n1" + labelled("123456789", " ", "0")[3:], want: "1:p0 11:!puzzle has 8 cells in row 1, want 9"},
	{name: "pencilmarks among grids", text: each("<g#>\n\n<g2>\n\n") + strings.Repeat("156 3 1247 156 3 1247 156 3 1247\n", 9), want: "1:p0 11:p2 21:p1 31:p2 41:!puzzle has pencilmarks…"},
	{name: "4x4 with two blanks", text: "1 0 0 4\n0 4 . 0\n2 0 0 3\n0 0 2 0\n", want: "1:1..4.4..2..3..2."},
	{name: "times for titles", text: each("Grid 2024010112000300\n<g#>\n"), want: "2:p0 12:p1 +2"},
	{name: "4x4 among grids", text: "<g0>\n\n1 0 0 4\n0 4 0 0\n2 0 0 3\n0 0 2 0\n", want: "1:p0 11:1..4.4..2..3..2."},
	{name: "three across", text: "<g0>\n\n" + across(1, 2, 3), want: "1:p0 11:!…several grids… +…"},
	{name: "saved by NumPy", text: regexp.MustCompile(`[.1-9]`).ReplaceAllStringFunc(expand("<g0>"), func(cell string) string { return blanks(cell, "0") + ".000000000000000000e+00 " }), want: "1:p0"},
	{name: "program", text: strings.ReplaceAll(strings.ReplaceAll(expand("board = [\n<a0>\n"), "],", "],\n"), "[[", "["), want: "2:p0 +1"},
	{name: "numpy", text: strings.NewReplacer("],", "]\n ", ",", " ").Replace(expand("<a0>\n")), want: "1:p0"},
}

func sortedCellNames() string {
	var names []string
	for cell := range 81 {
		names = append(names, fmt.Sprint("c", cell))
	}
	return strings.Join(slices.Sorted(slices.Values(names)), ",")
}

// across draws some sample puzzles side by side.
func across(samples ...int) (text string) {
	for r := range 9 {
		for _, i := range samples {
			text += joined(rows(pairs()[i].puzzle)[r], "0", " ") + "    "
		}
		text += "\n"
	}
	return text
}

var jsonFiles = []file{
	{name: "rows", text: "<a0>\n<l1>\n", want: "1:p0 2:p1", layout: "JSON Lines"},
	{name: "one board", text: strings.ReplaceAll(expand("<l0>"), "],", "],\n"), want: "1:p0"},
	{name: "flat", text: "[<c0>]\n[" + joined(pairs()[1].puzzle, "null", ", ") + "]\n", want: "1:p0 2:p1"},
	{name: "escapes", text: `{"p":"` + blanks(pairs()[0].puzzle, `\u002e`) + `"}`, want: "1:p0"},
	{name: "one tuple", text: `["<p0>","<s0>"]`, want: "1:p0/s0", layout: "JSON Lines…"},
	{name: "strings", text: `["<p0>","<z1>"]`, want: "1:p0 1:p1", layout: "JSON"},
	{name: "one flat grid in a list", text: "[[<c0>]]", want: "1:p0"},
	{name: "rows as strings", text: `[["` + strings.Join(rows(pairs()[0].puzzle), `","`) + `"]]`, want: "1:p0"},
	{name: "escaped line ends", text: `{"q":"` + strings.Join(rows(pairs()[0].puzzle), `\n`) + `"}`, want: "1:p0"},
	{name: "objects", text: `{"solution":<A0>,"id":1,"puzzle":<a0>}` + "\n" + `{"puzzle":"<p1>","solution":null}`, want: "1:p0/s0 2:p1", layout: `JSON Lines, puzzle in "puzzle", solution in "solution"`},
	{name: "inner object", text: `{"id":1,"data":{"board":"<p0>","answer":"<s0>"}}`, want: "1:p0/s0"},
	{name: "tuples", text: `[[1,"<p0>","<s0>"],[2,"<p1>","<s1>"]]`, want: "1:p0/s0 1:p1/s1"},
	{name: "a record a line in a list", text: "[\n{\"p\":\"<p0>\"},\n{\"p\":\"<p1>\"}\n]\n", want: "2:p0 3:p1", layout: `JSON, puzzle in "p"`},
	{name: "one after another", text: "{\n\"p\":\"<p0>\"\n}\n{\n\"p\":\"<p1>\"\n}", want: "1:p0 4:p1"},
	{name: "wrapped", text: `{"v":1,"tags":["a"],"easy":["<p0>","oops"],"hard":["<p1>"],"solutions":["<s0>"]}`, want: "1:p0 1:!… 1:p1 +3"},
	{name: "deeply wrapped", text: `{"new":{"grids":[{"value":<a0>,"solution":<A0>}],"results":1}}`, want: "1:p0/s0 +1"},
	{name: "by name", text: `{"a":{"puzzle":"<p0>"},"b":{"puzzle":"<p1>"}}`, want: "1:p0 1:p1"},
	{name: "x and y", text: `{"x":["<p0>","<p1>"],"y":["<s0>","<s1>"]}`, want: "1:p0/s0 1:p1/s1"},
	{name: "y and x", text: `{"Y":["<s0>","<s1>"],"X":["<p0>","<p1>"]}`, want: "1:p0/s0 1:p1/s1"},
	{name: "pandas columns", text: `{"puzzle":{"0":"<p0>","1":"<p1>"},"solution":{"0":"<s0>","1":"<s1>"}}`, want: "1:p0/s0 1:p1/s1"},
	{name: "columns with an index", text: "{\"n\":{\"a\":1,\"b\":2},\n\"p\":{\"a\":<a0>,\n\"b\":<a1>},\n\"s\":{\"a\":null,\"b\":<A1>},\"v\":1}", want: "2:p0 3:p1/s1 +1"},
	{name: "a grid beside the columns", text: `{"x":["<p0>","<p1>"],"y":["<s0>","<s1>"],"note":"See <p2>, which is left out of the set."}`, want: "1:p0 1:p1 1:!… +2"},
	{name: "another size under a key", text: `{"small":[[[1,0,0,4],[0,4,0,0],[2,0,0,3],[0,0,2,0]]],"usual":["<p0>"]}`, want: "1:1..4.4..2..3..2. 1:p0"},
	{name: "joined lists", text: "[\"<p0>\",\"<p1>\"]\n[\"<p2>\",\"<p3>\"]", want: "1:p0 1:p1 2:p2 2:p3"},
	{name: "a drawn grid below", text: `[{"p":"<p0>"}]` + "\n<g1>\n", want: "1:p0 2:!…outside the records"},
	{name: "metadata as long as a 4×4", text: `{"seed":"0000000000000042","counts":[0,1,0,0,2,0,0,0,0,3,0,0,0,0,0,0],"all":["<p0>"]}`, want: "1:p0 +…"},
	{name: "fenced", text: "```json\n[<a0>]\n```\n", want: "2:p0 +2"},
	{name: "python", text: "{'p': '<p0>', 'n': None}\n", want: "1:p0"},
	{name: "first short", text: `["<x0>","<p1>",7,null]`, want: "1:!puzzle has 80 cells, want 81 1:p1 1:!… 1:!puzzle is empty"},
	{name: "first line cut off", text: "{\"p\":\"<p0>\",\n{\"p\":\"<p1>\"}\n", want: "1:!JSON… 2:p1"},
	{name: "first line without its start", text: "<p0>\"}\n{\"p\":\"<p1>\"}\n", want: "1:!… 2:p1"},
	{name: "first line words", text: "Title\n\nnot JSON\n<a0>\n", want: "3:!… 4:p0 +1"},
	{name: "bad lines", text: "{\"p\":\"<p0>\"}\n{}\nhello\n{\"p\":\"<p1>\"}{\"p\":\"<p2>\"}\n" + strings.Repeat("[", 99), want: `1:p0 2:!…no key "p" 3:!… 4:!more follows… 5:!…deeper…`},
	{name: "uneven rows", text: "<a0>\n" + strings.Replace(expand("<a1>"), "],[", ",", 1), want: "1:p0 2:!puzzle has 18 cells in row 1, want 9"},
	{name: "two digits", text: "[<c0>]\n[1<c1>]", want: "1:p0 2:!…for cell r1c1…"},
	{name: "damage within a list", text: `[{"p" "<p0>"},{"p":"<p1>"}]`, want: "1:!JSON is damaged… 1:p1"},
	{name: "truncated", text: "[\n\"<p0>\",\n\"<p1>\"", want: "2:p0 3:p1 f:3: the JSON is truncated…"},
}

// refusals have the error for want.
var refusals = []file{
	{name: "puzzles and solutions in two lists", text: twoLists, want: "…separate lists…"},
	{name: "solutions and puzzles in two lists", text: "s = ['<s0>', '<s1>']\np = ['<p0>', '<p1>']\n", want: "…separate lists…"},
	{name: "empty", text: "", want: "f: no puzzle found: the file is empty"},
	{name: "header only", text: "puzzle,solution\n", want: "f: no puzzle found…"},
	{name: "empty list", text: "[]", want: "f: no puzzle found…"},
	{name: "only puzzle short", text: "# a\n<x0>\n", want: "f:2: no puzzle found: puzzle has 80 cells, want 81"},
	{name: "only puzzle short, with its solution", text: "<x0>,<s0>\n", want: "f:1: no puzzle found: puzzle has 80 cells, want 81"},
	{name: "only puzzle words, with its solution", text: "puzzle,solution\noops,<s0>\n", want: "f:2: no puzzle found: puzzle has a stray…"},
	{name: "only puzzle cut off, with its solution", text: pairs()[0].puzzle[:30] + " <s0>\n", want: "f:1: no puzzle found: puzzle has 30 cells, want 81"},
	{name: "unknown blank", text: blanks(pairs()[0].puzzle, "~") + ",<s0>\n", want: "f:1: no puzzle found: puzzle has a stray character '~' at position 1"},
	{name: "spaces for blanks", text: blanks(pairs()[0].puzzle, " ") + ",<s0>\n", want: "f:1: no puzzle found: puzzle has a stray character ' ' at position 1"},
	{name: "only grid short", text: "<G0>\n", want: "f:1: no puzzle found: puzzle has 8 rows, want 9"},
	{name: "only JSON short", text: `{"p":"<x0>"}`, want: "f:1: no puzzle found: puzzle has 80 cells, want 81"},
	{name: "bracket missing", text: `[{"p":"<p0>",{"p":"<p1>"}]`, want: `f:1: JSON is damaged at "]"`},
	{name: "first record cut off", text: `[{"p":"<p0>","q":`, want: "f:1: the JSON is truncated…"},
	{name: "two puzzles", text: "<p0>,<p1>\n", want: `f: columns "column1" and "column2" could each be the puzzle; choose one with PuzzleColumn`},
	{name: "transposed", text: "puzzle,<p0>,<p1>\nsolution,<s0>,<s1>\n", want: "f: …could each be the puzzle…"},
	{name: "reordered", text: "puzzle,solution\n<p0>,<s0>\nsolution,puzzle\n<s1>,<p1>\n", want: "f:3: this header orders its columns differently…"},
	{name: "others reordered", text: "id,puzzle,n\n1,<p0>,2\nn,puzzle,id\n3,<p1>,4\n", want: "f:3: this header orders…"},
	{name: "cells between ids", text: "1,<c0>,3\n2,<c1>,4\n", want: "f: …could start at column 1 or 2; name the first with PuzzleColumn"},
	{name: "a killer's cages", text: `{"cages":[` + strings.Repeat(`{"sum":12,"cells":[[1,2],[1,3],[2,3]]},`, 30) + "{}]}", want: "f: no puzzle found…"},
	{name: "small numbers", text: "a,b,c,d\n" + strings.Repeat("1,2,3,4\n2,2,1,4\n", 20), want: "f: no puzzle found…"},
	{name: "a long name", text: "a,the_puzzle_as_it_was_before_the_second_round_of_digging\n1,<p0>\n", want: `…"the_puzzle_as_it_was_before_the_second_round_of_digging"`, opts: datasets.Options{PuzzleColumn: "c"}},
	{name: "cells sorted by name", text: sortedCellNames() + "\n<c0>\n", want: `f: the cells are out of order: column "c2" stands after "c19"…`},
	{name: "cells anywhere", text: "1" + strings.Repeat(",0", 81), want: "f: …could start at column 1 or 2; name the first with PuzzleColumn"},
	{name: "unknown column", text: "a,b\n1,<p0>\n", want: `f: PuzzleColumn: there is no column "c", only "a" and "b"`, opts: datasets.Options{PuzzleColumn: "c"}},
	{name: "wrong column", text: "a,b\n1,<p0>\n", want: `f: no puzzle found in column "a"…`, opts: datasets.Options{PuzzleColumn: "a"}},
	{name: "unknown format", text: "<p0>", want: `unknown input format "xml"…`, opts: datasets.Options{Format: "xml"}},
	{name: "wrong format", text: "<p0>", want: "f: no puzzle found with Source.Format json", opts: datasets.Options{Format: "json"}},
	{name: "4x4 as floats", text: "puzzle,solution\n31040002001000.0,4231312413422413\n", want: "f:2: …is the number…"},
	{name: "scientific", text: "a;b\n4,3E+78;8,64E+80\n", want: "f: a spreadsheet…"},
	{name: "scientific beside solutions", text: "4.3e+78,<s0>\n", want: "f: a spreadsheet…"},
	{name: "rounded", text: "430020900500900" + strings.Repeat("0", 66) + ",864371259325849" + strings.Repeat("0", 66), want: "f: a spreadsheet…"},
	{name: "lfs", text: "version https://git-lfs.github.com/spec/v1\noid sha256:00\n", want: "f: …Git LFS…"},
	{name: "9x9 with unknown blanks", text: strings.Repeat("5 · 3 · 7 · 9 · ·\n", 9), want: "f:1: no puzzle found: puzzle has a stray character '·'…"},
	{name: "pencilmark grid", text: strings.Repeat(strings.Repeat("| 156 3 1247 ", 3)+"|\n", 9), want: "f: these are pencilmarks…"},
	{name: "parquet", text: "PAR1\x15\x04<p0>", want: "f: …Parquet…"},
	{name: "xlsx", text: "PK\x03\x04\x14\x00xl/workbook.xml", want: "f: …zip archive is cut short…"},
	{name: "zip", text: "PK\x03\x04\x14\x00a.txt\n<p0>\n", want: "f: …zip archive…"},
	{name: "binary", text: strings.Repeat("\x00\x01\x02\xFE", 50) + "\n<p0>\n", want: "f: …binary data…"},
	{name: "web page", text: "\n<!DOCTYPE html>\n", want: "f: …web page…"},
	{name: "nesting", text: strings.Repeat("[", 1000), want: "f:1: JSON is nested deeper than the limit of 64"},
}
