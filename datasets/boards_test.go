package datasets_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/solver"
)

var sizes = []int{4, 6, 8, 9, 12, 16, 25}

// A boardPair is a puzzle of any size, and one of its solutions.
type boardPair struct{ puzzle, solution solver.Board }

// randomPair keeps the first row of a random solution but for one cell, and half of the rest.
func randomPair(r *rand.Rand, size int) (p boardPair) {
	shape, _ := solver.ShapeOfSize(size)
	height, width := shape.BoxRows(), shape.BoxColumns()
	digits, rows, columns := r.Perm(size), r.Perm(height), r.Perm(width)
	p.solution.Shape = shape
	for c := range size * size {
		row, column := c/size, c%size
		place := rows[row%height]*width + row/height + column/width*width + columns[column%width]
		p.solution.Cells = append(p.solution.Cells, uint8(digits[place%size]+1))
	}
	p.puzzle = p.solution.Clone()
	p.puzzle.Cells[r.IntN(size)] = 0
	for _, c := range r.Perm(size*size - size)[:size*size/2] {
		p.puzzle.Cells[size+c] = 0
	}
	return p
}

// randomPairs returns pairs of which none is a form of the one before.
func randomPairs(r *rand.Rand, sizes ...int) (all []boardPair) {
	for i, size := range sizes {
		p := randomPair(r, size)
		for i > 0 && agreeing(all[i-1].solution, p.solution) > size+1 {
			p = randomPair(r, size)
		}
		all = append(all, p)
	}
	return all
}

func agreeing(a, b solver.Board) (n int) {
	for c := range min(len(a.Cells), len(b.Cells)) {
		if a.Cells[c] == b.Cells[c] {
			n++
		}
	}
	return n
}

// A spelling writes a cell.
type spelling func(digit uint8) string

func inSymbols(symbols string) spelling {
	return func(digit uint8) string { return symbols[digit : digit+1] }
}

func inNumbers(blank string) spelling {
	return func(digit uint8) string {
		if digit == 0 {
			return blank
		}
		return strconv.Itoa(int(digit))
	}
}

var (
	dotted  = inSymbols("." + solver.Symbols)
	zeroed  = inSymbols("0" + solver.Symbols)
	numbers = inNumbers("0")
)

// write joins the cells of each row with one text, and the rows with another.
func (s spelling) write(b solver.Board, betweenCells, betweenRows string) string {
	var rows []string
	for row := range slices.Chunk(b.Cells, b.Shape.Size()) {
		var written []string
		for _, digit := range row {
			written = append(written, s(digit))
		}
		rows = append(rows, strings.Join(written, betweenCells))
	}
	return strings.Join(rows, betweenRows)
}

func (s spelling) flat(b solver.Board) string { return s.write(b, "", "") }

func (s spelling) lists(b solver.Board) string { return "[[" + s.write(b, ", ", "], [") + "]]" }

// boxed draws a board with bars and rules.
func (s spelling) boxed(b solver.Board) string {
	size, width := b.Shape.Size(), b.Shape.BoxColumns()
	rule := strings.Repeat("+"+strings.Repeat("-", 2*width+1), size/width) + "+\n"
	text := rule
	for c, digit := range b.Cells {
		if c%width == 0 {
			text += "| "
		}
		text += s(digit) + " "
		if (c+1)%size == 0 {
			text += "|\n"
		}
		if (c+1)%(size*b.Shape.BoxRows()) == 0 {
			text += rule
		}
	}
	return text
}

// A sizedLayout writes a file of any size. In record, <p> is the puzzle, <s> the
// solution and <n> the size.
type sizedLayout struct {
	head, record, between, tail string
	grid                        func(solver.Board) string
	// oneSize says that it cannot mix them.
	oneSize bool
}

func (l sizedLayout) write(all []boardPair) string {
	var records []string
	for _, p := range all {
		fill := strings.NewReplacer("<p>", l.grid(p.puzzle), "<s>", l.grid(p.solution),
			"<n>", strconv.Itoa(p.puzzle.Shape.Size()))
		records = append(records, fill.Replace(l.record))
	}
	return l.head + strings.Join(records, l.between) + l.tail
}

func writer(s spelling, betweenCells, betweenRows string) func(solver.Board) string {
	return func(b solver.Board) string { return s.write(b, betweenCells, betweenRows) }
}

// largeIn writes the large sizes in other symbols.
func largeIn(symbols string) func(solver.Board) string {
	return func(b solver.Board) string {
		if b.Shape.Size() <= 9 {
			return dotted.flat(b)
		}
		return inSymbols(symbols).flat(b)
	}
}

var sizedLayouts = map[string]sizedLayout{
	"lines":           {record: "<p>\n", grid: dotted.flat},
	"CSV":             {head: "id,puzzle,solution\n", record: "7,<p>,<s>\n", grid: zeroed.flat},
	"from zero":       {record: "<p>;<s>\n", grid: largeIn(".0123456789abcdefghijklmno")},
	"letters":         {record: "<p> <s>\n", grid: largeIn("-ABCDEFGHIJKLMNOPQRSTUVWXY")},
	"lists in CSV":    {head: "q,a\n", record: "\"<p>\",\"<s>\"\n", grid: numbers.lists},
	"rows in CSV":     {head: "q,a\n", record: "\"<p>\",\"<s>\"\n", grid: writer(dotted, " ", "\n")},
	"a cell a column": {record: "<p>,<s>\n", grid: writer(numbers, ",", ","), oneSize: true},
	"a row a column":  {record: "<p>,<s>\n", grid: writer(zeroed, "", ","), oneSize: true},
	"solution below":  {record: "<p>\n<s>\n\n", grid: dotted.flat},
	"drawn":           {record: "<p>\n\n", grid: writer(dotted, "", "\n")},
	"titled":          {record: "Grid 01\n<p>\n", grid: writer(zeroed, "", "\n")},
	"under its size":  {record: "<n> <n>\n<p>\n\n", grid: writer(numbers, " ", "\n")},
	"drawn in CSV":    {record: "<p>\n\n", grid: writer(numbers, ",", "\n")},
	"boxed":           {record: "<p>\n<s>\n", grid: dotted.boxed},
	"JSON strings":    {record: `{"input": "<p>", "output": "<s>"}` + "\n", grid: writer(zeroed, "", `\n`)},
	"JSON flat":       {record: `{"puzzle": [<p>], "solution": [<s>]}` + "\n", grid: writer(inNumbers("null"), ",", ",")},
	"JSON rows":       {head: "[", record: `["<p>"]`, between: ",", tail: "]", grid: writer(dotted, "", `","`)},
	"JSON list":       {head: "[", record: `[<p>]`, between: ",", tail: "]", grid: writer(numbers, ",", ",")},
	"JSON document": {
		head: `{"data": [`, record: `{"p": <p>, "s": <s>}`, between: ",\n", tail: "]}", grid: numbers.lists,
	},
	"prompts": {
		record: `{"question": "Fill this <n>x<n> grid with 1 to <n>:\n<p>\nGive <n> rows.", "answer": "<s>"}` + "\n",
		grid:   writer(inNumbers("_"), " ", `\n`),
	},
	"conversations": {
		record: `{"messages": [{"role": "user", "content": "Solve <p> please"}, ` +
			`{"role": "assistant", "content": "Here it is: <s>"}]}` + "\n",
		grid: numbers.lists,
	},
	"aligned": {
		record: "<p>\n\n", grid: writer(func(digit uint8) string { return fmt.Sprintf("%2s", inNumbers("-1")(digit)) }, " ", "\n"),
	},
	"YAML": {record: "- name: a\n  start: <p>\n  end: <s>\n", grid: zeroed.flat},
	"XML": {
		head: "<all>\n", record: "<game>\n<start><p></start>\n<end><s></end>\n</game>\n", tail: "</all>\n",
		grid: dotted.flat,
	},
}
