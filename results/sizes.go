package results

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// SizeCounts counts the puzzles that are not 9×9 givens, by their size. Pencilmarks
// are at index 0.
type SizeCounts [solver.MaxSize + 1]int64

const pencilmarksKey = "pencilmarks"

func (c *SizeCounts) add(puzzle *solver.Board) {
	if puzzle.Marks != nil {
		c[0]++
	} else if len(puzzle.Cells) != solver.NumCells {
		c[puzzle.Shape.Size()]++
	}
}

// describe lists the sizes of so many puzzles in all, as in "500 of 4×4, 2 of 9×9".
func (c SizeCounts) describe(puzzles int64) string {
	for _, n := range c {
		puzzles -= n
	}
	c[9] = puzzles
	var parts []string
	for size, n := range c {
		if n > 0 && size > 0 {
			parts = append(parts, fmt.Sprintf("%s of %d×%[2]d", human.Count(n), size))
		}
	}
	if c[0] > 0 {
		parts = append(parts, human.Count(c[0])+" with pencilmarks")
	}
	return strings.Join(parts, ", ")
}

// MarshalJSON writes an object whose keys are the sizes that occur, and "pencilmarks".
func (c SizeCounts) MarshalJSON() ([]byte, error) {
	counts := map[string]int64{}
	for size, n := range c {
		if n > 0 {
			counts[sizeKey(size)] = n
		}
	}
	return json.Marshal(counts)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *SizeCounts) UnmarshalJSON(data []byte) error {
	var counts map[string]int64
	err := json.Unmarshal(data, &counts)
	for size := range c {
		c[size] = counts[sizeKey(size)]
	}
	return err
}

func sizeKey(size int) string {
	if size == 0 {
		return pencilmarksKey
	}
	return strconv.Itoa(size)
}
