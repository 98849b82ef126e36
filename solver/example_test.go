package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/lanes"
)

func ExampleSolveBatch() {
	// Arto Inkala's puzzle of 2012.
	puzzle, err := solver.ParseGrid("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	if err != nil {
		log.Fatal(err)
	}
	batch := solver.Batch{Puzzles: []solver.Grid{puzzle, {5, 5}}, Results: make([]solver.Result, 2)}
	if err := solver.SolveBatch(context.Background(), lanes.New(solver.Options{}), &batch); err != nil {
		log.Fatal(err)
	}
	fmt.Println(batch.Results[0].Status, batch.Results[0].Solution)
	fmt.Println(batch.Results[1].Status)
	// Output:
	// unique 812753649943682175675491283154237896369845721287169534521974368438526917796318452
	// invalid
}
