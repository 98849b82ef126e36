package roles

import "slices"

// plainWords may stand beside a word for the solution without making it somebody's
// attempt at one: "solved_board" and "ground_truth", but not "model_answer".
var plainWords = []string{
	"sudoku", "board", "grid", "puzzle", "cell", "digit", "string", "str", "text", "flat",
	"correct", "true", "ground", "full", "data", "meta", "metadata", "extra", "info",
	"train", "test", "val", "all",
}

// IsSolutionName reports whether a name says that its column holds the right answers.
func IsSolutionName(name string) bool {
	named := false
	for _, word := range words(name) {
		switch {
		case slices.Contains(solutionWords, word), slices.Contains(referenceWords, word):
			named = true
		case !slices.Contains(plainWords, word):
			return false
		}
	}
	return named
}

// IsNumbered reports whether a name only counts its column, as "column2", pandas' "1"
// and NumPy's "arr_1" do.
func IsNumbered(name string) bool {
	return !slices.ContainsFunc(words(name), func(word string) bool {
		return word != "column" && word != "arr"
	})
}
