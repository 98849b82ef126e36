package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/lanes"
)

func ExampleSolve() {
	// Arto Inkala's puzzle of 2012.
	puzzle, err := solver.ParseGrid("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), lanes.New(solver.Options{}), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution)
	// Output: unique 812753649943682175675491283154237896369845721287169534521974368438526917796318452
}
