package report

import (
	"time"

	"github.com/gridmill/gridmill/results/findings"
)

// A guide says what a kind of finding means.
type guide struct {
	meaning string
	// look, unless nil, returns the steps that look closer at a puzzle of this kind.
	look func(s *findings.Summary, puzzle string) []nextStep
	// wrong names the first grid, if that is one that should solve the puzzle and does not.
	wrong string
	// marked says what the finding's cells are. If it is "", they are the wrong ones.
	marked string
}

func explainWhy(_ *findings.Summary, puzzle string) []nextStep {
	return oneCommand("See why the first has none", "explain", []string{puzzle})
}

func askAnother(_ *findings.Summary, puzzle string) []nextStep {
	return oneCommand("Ask another solver about the first", "solve",
		[]string{puzzle, "--solver=matching"})
}

func runAlone(s *findings.Summary, puzzle string) []nextStep {
	if s.CountsCompared > 0 {
		return nil // without its count, the puzzle would be another test
	}
	return giveAlone("Give the program the first of them alone", s, puzzle, s.External.Timeout)
}

func runLonger(s *findings.Summary, puzzle string) []nextStep {
	return giveAlone("Give it the first of them alone, for longer", s, puzzle, 10*s.External.Timeout)
}

func giveAlone(purpose string, s *findings.Summary, puzzle string, timeout time.Duration) []nextStep {
	external := "--external=" + s.External.Name + "=" + s.External.Command
	return oneCommand(purpose, "check", []string{puzzle, external, "--timeout=" + timeout.String()})
}

const differ = "where A and B differ"

var guides = map[findings.Kind]guide{
	findings.Malformed: {meaning: "The record is not a puzzle. Correct it by hand, or leave it out."},
	findings.Invalid: {
		meaning: "A digit is given twice in a row, a column or a box.",
		marked:  "the givens that clash",
	},
	findings.Unsolvable: {
		meaning: "The givens do not clash, yet no solution fits them. " +
			"Often one of them is a typing error.",
		look: explainWhy, wrong: "the stored solution", marked: "where the stored solution fails",
	},
	findings.Multiple: {
		meaning: "The puzzle has more than one solution, so it lacks a clue or several.",
		marked:  differ,
	},
	findings.Undecided: {
		meaning: "The search ran out of guesses, " +
			"so the puzzle is not known to be sound or faulty. Raise --max-guesses.",
	},

	findings.MissingSolution: {
		meaning: "The puzzle has one solution, but the file stores none for it.",
	},
	findings.MalformedSolution: {
		meaning: "What the file stores as the solution is not a full grid.",
		wrong:   "the stored solution",
	},
	findings.WrongSolution: {
		meaning: "The stored solution breaks a rule, or changes a given.",
		wrong:   "the stored solution",
	},
	findings.MalformedCount: {meaning: "The expected number of solutions is not a number."},
	findings.WrongCount: {
		meaning: "The puzzle has another number of solutions than the file says.",
		marked:  differ,
	},
	findings.Changed: {
		meaning: "The puzzle's result is not the one in the baseline.",
		marked:  "where to look",
	},
	findings.TooManyRemoved: {
		meaning: "Sound puzzles of the baseline are gone, or more of any kind than --max-removed allows.",
	},
	findings.NotMinimal: {
		meaning: "The solution stays unique without one of the clues.",
		marked:  "a spare clue",
	},
	findings.UnmetCondition: {meaning: "The record fails a condition of --require."},
	findings.Duplicate: {
		meaning: "The puzzle is an earlier one again, perhaps turned, reordered or with other digits.",
	},
	findings.Disagreement: {
		meaning: "Two solvers give different results, so one of them has a fault.",
		look:    askAnother, marked: differ,
	},
	findings.SolverFault: {
		meaning: "The rules disprove a solver's result. The fault is the solver's, not the file's.",
		look:    askAnother, marked: "where to look",
	},
	findings.CutShort: {
		meaning: "The file has fewer records than its count line says. Fetch it again, " +
			"or correct that line.",
	},
	findings.NoPuzzles: {
		meaning: "The file holds no puzzle. If it should, name its layout with --input-format.",
	},

	findings.WrongPrediction: {
		meaning: "An answer does not solve its puzzle, and --min-accuracy asks that all do.",
		wrong:   "the answer",
	},
	findings.LowAccuracy: {meaning: "Fewer answers are right than --min-accuracy asks for."},

	findings.WrongAnswer: {
		meaning: "The external program printed a grid that does not solve the puzzle, or a wrong count.",
		look:    runAlone, wrong: "the program's answer",
	},
	findings.MissingAnswer: {
		meaning: "The external program printed no solution, " +
			"or under --expect-count neither all of them nor their number.",
		look: runAlone,
	},
	findings.Crash: {
		meaning: "The external program failed on the puzzle, or printed without end.",
		look:    runAlone,
	},
	findings.Hang: {
		meaning: "The external program did not finish the puzzle within the time-out.",
		look:    runLonger,
	},
}
