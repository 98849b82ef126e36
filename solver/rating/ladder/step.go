package ladder

import (
	"iter"
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A Candidate is a digit from 1 to 9 in a cell.
type Candidate struct {
	Cell  solver.Cell
	Digit uint8
}

// A Placement is a filled cell, and the technique of the step that filled it.
type Placement struct {
	Candidate
	Technique Technique
}

// A Single is a full house, a hidden single or a naked single.
type Single struct {
	Placement
	// Unit is where it is found, except for a naked single.
	Unit solver.Unit
}

// Step returns the single as a step, without the position before it.
func (s Single) Step() Step {
	step := Step{
		Technique: s.Technique, Value: s.Technique.Base(), Placed: s.Candidate,
		Cells: []solver.Cell{s.Cell}, Digits: 1 << (s.Digit - 1),
	}
	if s.Technique != NakedSingle {
		step.Units = []solver.Unit{s.Unit}
	}
	return step
}

// Digits is a set of digits. Bit 0 stands for the digit 1.
type Digits uint16

// Has reports whether the set holds a digit from 1 to 9.
func (s Digits) Has(digit uint8) bool { return s>>(digit-1)&1 != 0 }

// All yields the digits, lowest first.
func (s Digits) All() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for rest := uint16(s); rest != 0 && yield(uint8(bits.TrailingZeros16(rest))+1); {
			rest &= rest - 1
		}
	}
}

// A Step places one digit or removes some candidates. Its pattern is:
//
//	technique        Cells            Digits           Units           other
//	full house,      the cell         its digit        the unit
//	 hidden single
//	naked single     the cell         its digit
//	pointing,        the digit's      the digit        where it is     Covers: the unit that they all
//	 claiming         places                            confined        lie in, and that loses it
//	 direct          the same         the same         the same, then  Covers: the same
//	                                                    the unit left
//	                                                    with one place
//	naked or hidden  the set          its digits       the unit
//	 set, direct too
//	fish             the places       the digit        the base lines  Covers: the crossing lines
//	wing             pivot, wings     the pivot's                      ExtraDigits: the digit removed
//	unique rectangle the ring, in     the two digits   types 3 and 4:  ExtraDigits: the ring's others
//	 or loop          order                             the unit
//	BUG              the cells with                    types 3 and 4:  ExtraDigits: the extras
//	                  extra digits                      the unit
//	exclusion        the base cells                                    ExtraCells: the excluders
//	chain            the cell that                     the unit that   Branches
//	                  it splits on                      it splits on
//
// In a type 3, ExtraCells are the other cells of the naked or hidden set, and
// SetDigits its digits. In a type 4, SetDigits is the digit that the unit has
// only in the pattern's two cells (for a BUG, the digit that they share).
type Step struct {
	Technique Technique
	Form      Form
	Value     Value

	// Grid and Candidates are the position before the step. A filled cell has
	// no candidates.
	Grid       solver.Grid
	Candidates [solver.NumCells]Digits

	// Placed has the digit 0 unless the step fills a cell. Otherwise Removed
	// has the candidates that it removes, in reading order. An inner step fills
	// no cell: with Placed, it has that cell's other digits as Removed.
	Placed  Candidate
	Removed []Candidate

	Cells, ExtraCells              []solver.Cell
	Digits, ExtraDigits, SetDigits Digits
	Units, Covers                  []solver.Unit
	Branches                       []Branch
}

// A Form tells apart the arguments that share a technique.
type Form uint8

// The forms.
const (
	Plain Form = iota // the technique has one form

	Type1       // one cell has extra digits, and loses the pattern's
	Type2       // there is one extra digit, which cells that see all its places lose
	Type3Naked  // the extra digits make a naked set with other cells
	Type3Hidden // the ring's two digits make a hidden set with other cells
	Type4       // a digit is confined to the two cells with extra digits

	// Cycle has one branch, a ring: its last node implies its first. Either its
	// on nodes or its off nodes are all true, so a candidate that sees one of
	// each is removed.
	Cycle
	// Reversal has one branch, which ends in the opposite of its assumption.
	Reversal
	// Contradiction has two branches from one assumption, with opposite ends.
	Contradiction
	// OnOrOff has a branch for a candidate on, and one for it off, with one end.
	OnOrOff
	// EachDigit has a branch for each candidate of a cell, with one end.
	EachDigit
	// EachPlace has a branch for each place of a digit in a unit, with one end.
	EachPlace
)

// A Branch is an assumption, then what follows from it. Each node stands after
// its parents, and the last one is the conclusion.
type Branch []Node

// A Node says that a candidate is true (on) or false (off).
type Node struct {
	Candidate
	On    bool
	Cause Cause
	// Unit is the unit of a [SameUnit] or an [OnlyPlace].
	Unit solver.Unit
	// Parents are the nodes that it follows from, as indexes into its branch.
	Parents []int
	// Inner is the step of an [InnerStep], made on the candidates that the
	// branch has left.
	Inner *Step
}

// A Cause says why a node follows from its parents.
type Cause uint8

// The causes.
const (
	Assumed   Cause = iota
	SameCell        // off: the parent is another digit of its cell
	SameUnit        // off: the parent is the same digit elsewhere in the unit
	OnlyDigit       // on: the parents are the cell's other digits
	OnlyPlace       // on: the parents are the digit's other places in the unit
	InnerStep       // off: the parents make a pattern or a chain that removes it
)
