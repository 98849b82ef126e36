// Package findings is what a check leaves: the faults that it found, each with
// evidence that a person can verify, and a summary that passes or fails.
package findings

import (
	"strconv"

	"github.com/gridmill/gridmill/solver"
)

// A Kind is a sort of fault, spelled as the output spells it.
type Kind string

// The kinds. The first five are the statuses of those names.
const (
	Malformed  Kind = "malformed"
	Invalid    Kind = "invalid"
	Unsolvable Kind = "unsolvable"
	Multiple   Kind = "multiple"
	Undecided  Kind = "undecided"

	MissingSolution   Kind = "missing-solution"   // a unique puzzle's stored solution is empty
	MalformedSolution Kind = "malformed-solution" // the stored solution is not a full grid
	WrongSolution     Kind = "wrong-solution"     // it breaks a rule or contradicts a given
	MalformedCount    Kind = "malformed-count"    // the expected count is not a number
	WrongCount        Kind = "wrong-count"        // the puzzle has another number of solutions
	Changed           Kind = "changed"            // the result is not the baseline's
	NotMinimal        Kind = "not-minimal"        // a clue can be removed
	UnmetCondition    Kind = "unmet-condition"    // the record is not as required
	Duplicate         Kind = "duplicate"          // the puzzle is equivalent to an earlier one
	Disagreement      Kind = "disagreement"       // the second solver has another result
	SolverFault       Kind = "solver-fault"       // the rules disprove a solver's result
	WrongPrediction   Kind = "wrong-prediction"   // where every prediction must be right

	WrongAnswer   Kind = "wrong-answer"   // an external's grid does not solve the puzzle
	MissingAnswer Kind = "missing-answer" // it prints no solution, and there is one
	Crash         Kind = "crash"          // it exits badly, or prints without end
	Hang          Kind = "hang"           // it outlasts the time-out

	TooManyRemoved Kind = "too-many-removed" // of a baseline's puzzles
	CutShort       Kind = "cut-short"        // a file has fewer records than its count line says
	NoPuzzles      Kind = "no-puzzles"       // a file holds none
	LowAccuracy    Kind = "low-accuracy"     // too few predictions are right
)

// A Finding is one fault.
type Finding struct {
	File string `json:"file"`
	// Line is where the record starts, from 1, or 0 if no one line is at fault.
	Line int64 `json:"line"`
	Kind Kind  `json:"kind"`
	// Detail gives the evidence in words. It may quote the input.
	Detail string `json:"detail"`

	// Puzzle is nil if the fault is not that of a puzzle.
	Puzzle *solver.Board `json:"puzzle,omitempty"`
	// Grids holds up to two fillings of the puzzle, in the order in which the
	// detail speaks of them: two solutions, or a wrong answer and the right one.
	Grids []solver.Board `json:"grids,omitempty"`
	// Cells are where to look: in the grids or, if there are none, in the puzzle.
	Cells Cells `json:"cells,omitempty"`
	// Symbols are those of the input and the detail. In JSON, the puzzle and the
	// grids have the usual ones all the same.
	Symbols Symbols `json:"symbols,omitempty"`
}

// Place returns "file:line", or the file alone if no one line is at fault.
func (f *Finding) Place() string { return string(f.appendPlace(nil)) }

func (f *Finding) appendPlace(dst []byte) []byte {
	dst = append(dst, f.File...)
	if f.Line == 0 {
		return dst
	}
	return strconv.AppendInt(append(dst, ':'), f.Line, 10)
}

// String returns "file:line: kind: detail".
func (f *Finding) String() string { return string(f.append(nil)) }

func (f *Finding) append(dst []byte) []byte {
	dst = append(append(f.appendPlace(dst), ": "...), f.Kind...)
	return append(append(dst, ": "...), f.Detail...)
}
