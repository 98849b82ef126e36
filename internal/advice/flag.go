package advice

import (
	"strings"
	"unicode"
)

// Flag spells an option as the command's flag: PuzzleColumn as --puzzle-column.
func Flag(option Option) string {
	if flag, ok := map[Option]string{"Source.Format": "--input-format", "Output.Format": "--format", "Output.Path": "-o", "Output.CellOffset": "--output-cell-offset"}[option]; ok {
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
