package generate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridmill/gridmill/pipeline/generate"
)

func ExamplePuzzles() {
	for puzzle, err := range generate.Puzzles(context.Background(), generate.Request{Seed: 1}) {
		if err != nil {
			log.Fatal(err)
		}
		if fmt.Println(puzzle.Givens); puzzle.Givens.Clues() < 25 {
			break
		}
	}
	// Output:
	// ..26.57....97..8....12..45.........4.7......8.....2...9..4......6..7..23..7..39..
}
