package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/results"
)

func ExampleSolve() {
	// Arto Inkala's puzzle of 2012, with and without its first clue.
	in := strings.NewReader(`id,puzzle
whole,8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
less,...........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
`)
	summary, err := pipeline.Solve(context.Background(), pipeline.Config{
		Source: datasets.Source{Reader: in},
		Output: results.Output{Writer: os.Stdout, Columns: []string{"line", "status"}},
		Keep:   []string{"id"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Statuses)
	// Output:
	// line,status,id
	// 2,unique,whole
	// 3,multiple,less
	// 1 unique, 1 multiple
}

func ExampleRecords() {
	const file = `id,puzzle
a,8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
b,8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.
c,..26.57....97..8....12..45.........4.7......8.....2...9..4......6..7..23..7..39..
`
	for record, err := range pipeline.Records(context.Background(), datasets.Source{Reader: strings.NewReader(file)}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println("line", record.Line, "has", record.Puzzle.Clues(), "clues")
	}
	// Output:
	// line 2 has 21 clues
	// stdin:3: puzzle has 80 cells, want 81
	// line 4 has 24 clues
}
