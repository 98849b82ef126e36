package report

import (
	"github.com/gridmill/gridmill/results/findings"
)

// A guide says what a kind of finding means, and what to do about it.
type guide struct {
	meaning string
	next    []nextStep
	// wrong names the first grid, if that is one that should solve the puzzle and does not.
	wrong string
	// marked says what the finding's cells are. If it is "", they are the wrong ones.
	marked string
}

var (
	repair     = nextStep{"Correct the file, and list the changes", "gridmill repair FILE -o repaired.csv --changes changes.csv"}
	repairSome = nextStep{"Correct those that have a valid stored solution", repair.Command}
	keepUnique = nextStep{"Keep only the puzzles with one solution", "gridmill select FILE --where 'status = unique' -o unique.csv"}
	askAnother = nextStep{"Ask another solver about the first", "gridmill solve PUZZLE --solver matching"}
	countAgain = nextStep{"Count the solutions, up to a million", "gridmill solve FILE --limit 1000000 --columns puzzle,solutions -o counts.csv"}
	newBase    = nextStep{"If that is intended, write a new baseline", "gridmill solve FILES -o new-baseline.csv"}
	runAlone   = nextStep{"Give the program the first of them alone", "gridmill check PUZZLE --external EXTERNAL"}
)

const differ = "where A and B differ"

var guides = map[findings.Kind]guide{
	findings.Malformed: {meaning: "The record is not a puzzle of 81 cells. Correct it by hand, or leave it out.", next: []nextStep{keepUnique}},
	findings.Invalid:   {meaning: "A digit is given twice in a row, a column or a box.", next: []nextStep{repairSome, keepUnique}, marked: "the givens that clash"},
	findings.Unsolvable: {meaning: "The givens do not clash, yet no solution fits them. Often one of them is a typing error.",
		next:  []nextStep{{"See why the first has none", "gridmill explain PUZZLE"}, repairSome},
		wrong: "the stored solution", marked: "where the stored solution fails"},
	findings.Multiple: {meaning: "The puzzle has more than one solution, so it lacks a clue or several.",
		next: []nextStep{{"Add the clues", repair.Command}, keepUnique}, marked: differ},
	findings.Undecided: {meaning: "The search ran out of guesses, so the puzzle is not known to be sound or faulty.",
		next: []nextStep{{"Search for longer", "gridmill check FILE --max-guesses 100000000"}}},

	findings.MissingSolution:   {meaning: "The puzzle has one solution, but the file stores none for it.", next: []nextStep{repair}},
	findings.MalformedSolution: {meaning: "What the file stores as the solution is not a full grid.", next: []nextStep{repair}, wrong: "the stored solution"},
	findings.WrongSolution:     {meaning: "The stored solution breaks a rule, or changes a given.", next: []nextStep{repair}, wrong: "the stored solution"},
	findings.MalformedCount:    {meaning: "The expected number of solutions is not a number.", next: []nextStep{countAgain}},
	findings.WrongCount:        {meaning: "The puzzle has another number of solutions than the file says.", next: []nextStep{countAgain}, marked: differ},
	findings.Changed:           {meaning: "The puzzle's result is not the one in the baseline.", next: []nextStep{newBase}, marked: "where to look"},
	findings.TooManyRemoved:    {meaning: "Sound puzzles of the baseline are gone, or more of any kind than --max-removed allows.", next: []nextStep{newBase}},
	findings.NotMinimal: {meaning: "The solution stays unique without one of the clues.",
		next: []nextStep{{"Remove every spare clue", "gridmill repair FILE --minimal -o minimal.csv"}}, marked: "a spare clue"},
	findings.UnmetCondition: {meaning: "The record fails a condition of --require."},
	findings.Duplicate: {meaning: "The puzzle is an earlier one again, perhaps turned, reordered or with other digits.",
		next: []nextStep{{"Keep the first of each", "gridmill dedup FILES -o distinct.csv"}}},
	findings.Disagreement: {meaning: "Two solvers give different results, so one of them has a fault.", next: []nextStep{askAnother}, marked: differ},
	findings.SolverFault:  {meaning: "The rules disprove a solver's result. The fault is the solver's, not the file's.", next: []nextStep{askAnother}, marked: "where to look"},
	findings.CutShort:     {meaning: "The file has fewer records than its count line says. Fetch it again, or correct that line."},
	findings.NoPuzzles:    {meaning: "The file holds no puzzle. If it should, name its layout with --input-format."},

	findings.WrongPrediction: {meaning: "An answer does not solve its puzzle, and --min-accuracy asks that all do.", wrong: "the answer"},
	findings.LowAccuracy:     {meaning: "Fewer answers are right than --min-accuracy asks for."},

	findings.WrongAnswer:   {meaning: "The external program printed a grid that does not solve the puzzle, or a wrong count.", next: []nextStep{runAlone}, wrong: "the program's answer"},
	findings.MissingAnswer: {meaning: "The external program printed no solution, or under --expect-count neither all of them nor their number.", next: []nextStep{runAlone}},
	findings.Crash:         {meaning: "The external program failed on the puzzle, or printed without end.", next: []nextStep{runAlone}},
	findings.Hang: {meaning: "The external program did not finish the puzzle within the time-out.",
		next: []nextStep{{"Give it the first of them alone, for longer", runAlone.Command + " --timeout 10m"}}},
}
