package anysize_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
)

func ExampleSolve() {
	puzzle, err := solver.ParseBoard(".3.....2......13..4...52....2..1...6")
	if err != nil {
		log.Fatal(err)
	}
	entry, err := anysize.Solve(context.Background(), puzzle, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.Shape, entry.Result.Status, entry.Solution)
	// Output: 6×6 unique 634215125643251364463152346521512436
}

func ExampleSolutions() {
	puzzle, err := solver.ParseBoard("12343412.1.3.3.1")
	if err != nil {
		log.Fatal(err)
	}
	for solution, err := range anysize.Solutions(context.Background(), puzzle, 0) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Output:
	// 1234341221434321
	// 1234341241232341
}
