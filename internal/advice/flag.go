package advice

import (
	"strings"
	"unicode"
)

var irregular = map[Option]string{
	"Source.Format":     "--input-format",
	"Output.Format":     "--format",
	"Output.Drop":       "--drop",
	"Output.Add":        "--add",
	"Output.Path":       "-o",
	"Output.CellOffset": "--output-cell-offset",
	"Solve and RunHTML": "gridmill solve with --report",
}

// Flag spells an option as the command's flag: PuzzleColumn as --puzzle-column.
func Flag(option Option) string {
	if flag, ok := irregular[option]; ok {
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

// OfFlag is the inverse of [Flag].
func OfFlag(flag string) (option Option) {
	for option, odd := range irregular {
		if flag == odd {
			return option
		}
	}
	for word := range strings.FieldsFuncSeq(flag, func(r rune) bool { return r == '-' }) {
		option += Option(strings.ToUpper(word[:1]) + word[1:])
	}
	return option
}
