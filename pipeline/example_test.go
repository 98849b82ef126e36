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
