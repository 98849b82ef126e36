package bands_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

func ExampleSolve() {
	// Arto Inkala's puzzle of 2012.
	puzzle, err := solver.ParseGrid("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	if err != nil {
		log.Fatal(err)
	}
	result, err := bands.Solve(context.Background(), puzzle, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution)
	// Output: unique 812753649943682175675491283154237896369845721287169534521974368438526917796318452
}

func ExampleSolutions() {
	// The first three of all full grids.
	n := 0
	for solution, err := range bands.Solutions(context.Background(), solver.Grid{}, 0) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
		if n++; n == 3 {
			break
		}
	}
	// Output:
	// 123456789456789123789123456214365897365897214897214365531642978642978531978531642
	// 123456789456789123789123456214365897365897214897214365531642978648971532972538641
	// 123456789456789123789123456214365897365897214897214365531642978672938541948571632
}
