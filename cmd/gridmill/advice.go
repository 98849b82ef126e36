package main

import (
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/internal/advice"
)

// flagFor spells an option of the library as its flag: PuzzleColumn as --puzzle-column.
func flagFor(option advice.Option) string {
	if flag, ok := map[advice.Option]string{"Source.Format": "--input-format", "Output.Format": "--format", "Output.Path": "-o", "Output.CellOffset": "--output-cell-offset"}[option]; ok {
		return flag
	}
	var flag strings.Builder
	for _, r := range option {
		if unicode.IsUpper(r) {
			flag.WriteByte('-')
		}
		flag.WriteRune(unicode.ToLower(r))
	}
	return "-" + flag.String()
}
