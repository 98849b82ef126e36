package roles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	puzzleWords = []string{
		"puzzle", "quiz", "quizze", "question", "problem", "given", "clue", "mission", "unsolved",
		"input", "initial",
	}
	solutionWords = []string{"solution", "answer", "solved", "target", "label"}
	// surelySolution are those of them that name nothing else, as "label" may.
	surelySolution  = []string{"solution", "answer"}
	predictionWords = []string{
		"prediction", "predicted", "pred", "output", "response", "completion", "result",
	}
	promptWords = []string{"prompt", "instruction", "query", "message", "conversation"}
	// referenceWords name the solution only where nothing names it better.
	referenceWords = []string{
		"truth", "groundtruth", "gt", "ideal", "gold", "expected", "reference", "chosen",
	}
	// gridWords name the puzzle only where nothing names it better.
	gridWords = []string{"sudoku", "board", "grid"}
)

// words returns the words of a name, in lower case and the singular.
func words(name string) []string {
	list := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	for i, word := range list {
		list[i] = strings.TrimSuffix(word, "s")
	}
	return list
}

// rank says how well a name fits: 2 if it is one of the words, 1 if it holds
// one, as "puzzle_string" does, and otherwise 0.
func rank(name string, wanted []string) int {
	if len(name) > 64 {
		return 0
	}
	list := words(name)
	if !slices.ContainsFunc(list, func(word string) bool { return slices.Contains(wanted, word) }) {
		return 0
	}
	if len(list) == 1 && !strings.ContainsAny(name, "0123456789") {
		return 2
	}
	return 1
}

func solutionRank(name string) int { return rank(name, solutionWords) }

func puzzleRank(name string) int {
	switch n := rank(name, puzzleWords); {
	case solutionRank(name) > 0:
		return 0
	case n > 0:
		return n + 2
	}
	return rank(name, gridWords)
}

// NamesPuzzle reports whether a name is a usual word for the puzzle, and no more.
func NamesPuzzle(name string) bool { return rank(name, puzzleWords) == 2 || rank(name, gridWords) == 2 }

// NamesSolution reports whether a name is a usual word for the solution, and no more.
func NamesSolution(name string) bool { return solutionRank(name) == 2 }

// NamesSolutionList is [NamesSolution] for a whole list, which training sets call y.
func NamesSolutionList(name string) bool {
	return NamesSolution(name) || strings.EqualFold(name, "y")
}

// NamesPrediction reports whether a name is a usual word for a model's answer.
func NamesPrediction(name string) bool { return rank(name, predictionWords) == 2 }

// NamesReply reports whether a name is a usual word for what a model answers, or ought to.
func NamesReply(name string) bool { return NamesPrediction(name) || rank(name, referenceWords) == 2 }

// NamesPrompt reports whether a name is a usual word for what a model is asked.
func NamesPrompt(name string) bool { return rank(name, promptWords) == 2 }

// MayHoldPuzzle reports whether a name is one for the puzzle, or for a prompt.
func MayHoldPuzzle(name string) bool { return puzzleRank(name) > 0 || NamesPrompt(name) }

// Unnamed returns the name of a column that has none.
func Unnamed(index int) string { return "column" + strconv.Itoa(index+1) }

// IsUnnamed reports whether a name is one that [Unnamed] gives.
func IsUnnamed(name string) bool {
	n, err := strconv.Atoi(strings.TrimPrefix(name, "column"))
	return err == nil && name == Unnamed(n-1)
}

// Find returns the index of a column given by its number from 1 or its name,
// whose case matters only between names that differ in nothing else.
func Find(names []string, nameOrNumber string) (int, error) {
	want := strings.TrimSpace(nameOrNumber)
	if n, err := strconv.Atoi(want); err == nil && 1 <= n && n <= len(names) {
		return n - 1, nil
	}
	if i := slices.Index(names, want); i >= 0 {
		return i, nil
	}
	isWanted := func(name string) bool { return strings.EqualFold(name, want) }
	if i := slices.IndexFunc(names, isWanted); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("there is no column %q, only %s", nameOrNumber, List(names))
}

// List quotes the first few names.
func List(names []string) string {
	const shown = 12
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	if len(names) > shown {
		quoted = append(quoted, fmt.Sprint(len(names)-shown, " more"))
	}
	last := len(quoted) - 1
	if last < 1 {
		return strings.Join(quoted, "")
	}
	return strings.Join(quoted[:last], ", ") + " and " + quoted[last]
}

// IsCode reports whether a name is rather a piece of a program, which a separator
// has cut between two brackets: "CREATE TABLE p (id INT".
func IsCode(name string) bool {
	return strings.Count(name, "(") != strings.Count(name, ")") ||
		strings.HasPrefix(name, "<") != strings.HasSuffix(name, ">")
}

// IsNoName reports whether a name says nothing about its column.
func IsNoName(name string) bool { return IsUnnamed(name) || IsCode(name) }
