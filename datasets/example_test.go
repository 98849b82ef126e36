package datasets_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/gridmill/gridmill/datasets"
)

func ExampleReader() {
	// The first puzzle is Arto Inkala's, of 2012.
	const file = `id;puzzle
a;8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
b;8..........36......7..9.2
`
	r, err := datasets.NewReader(strings.NewReader(file), "two.csv", datasets.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	fmt.Println(r.Layout())

	var block datasets.Block
	for {
		if err := r.Read(&block, 1000); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		block.Parse()
		for i, record := range block.Records {
			if record.Err != nil {
				fmt.Printf("line %d: %v\n", record.Line, record.Err)
				continue
			}
			fmt.Printf("%s has %d clues\n", block.Field(i, 0), block.Puzzles[record.Index].Clues())
		}
	}
	// Output:
	// semicolon-separated with header, puzzle in column 2
	// a has 21 clues
	// line 3: puzzle has 25 cells, want 81
}
