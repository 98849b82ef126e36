package findings

import (
	"cmp"
	"maps"
	"slices"
)

// KeptPerKind bounds the findings that a tally holds, so that a common kind
// neither fills the memory nor crowds out a rare one.
const KeptPerKind = 100

// Repairable are the kinds of finding that a repair mends in a puzzle with a solution.
var Repairable = []Kind{MissingSolution, MalformedSolution, WrongSolution, Multiple, NotMinimal}

// A Tally adds up a check. Tallies of the parts of a run merge into that of the
// whole. The zero value is empty.
type Tally struct {
	// Counts holds the exact number of findings of each kind that occurs.
	Counts map[Kind]int64 `json:"counts,omitempty"`
	// StoredCompared counts the stored solutions that were held against a result.
	StoredCompared int64 `json:"stored_solutions_compared"`
	// Correctable counts the puzzles without a solution whose stored one can correct them.
	Correctable int64 `json:"correctable,omitempty"`
	// Unrepairable counts the [Repairable] findings of records with no place for a solution.
	Unrepairable int64 `json:"unrepairable,omitempty"`
	// OddColumn is set if stored solutions fail in a column that may hold a model's answers.
	OddColumn OddColumn `json:"odd_column,omitzero"`
	// OtherBox is set if some findings would vanish with the boxes the other way.
	OtherBox OtherBox `json:"other_box,omitzero"`
	// CountsCompared counts the puzzles that were held against an expected count.
	CountsCompared int64 `json:"expected_counts_compared,omitempty"`
	// Minimal counts the puzzles that were proven minimal.
	Minimal int64 `json:"proven_minimal,omitempty"`
	// Distinct counts the puzzles that were held against all those before them.
	Distinct int64    `json:"compared_for_duplicates,omitempty"`
	Required Required `json:"required,omitzero"`

	// Each of these has a name if the check had that part.
	Baseline    Baseline    `json:"baseline,omitzero"`
	CrossCheck  CrossCheck  `json:"cross_check,omitzero"`
	Predictions Predictions `json:"predictions,omitzero"`
	External    External    `json:"external,omitzero"`

	// Findings holds the first 100 of each kind, in the order of the output.
	Findings []Finding `json:"findings,omitempty"`
}

// A Baseline says how the puzzles compare with those of an earlier result file.
type Baseline struct {
	Name string `json:"name"`
	// Matched and Added count the records whose puzzle is in the baseline, and is not.
	Matched int64 `json:"matched"`
	Added   int64 `json:"added"`
	// Removed counts the baseline's puzzles that no record has. Only a run
	// that reads all of the input can tell, so merging does not add it up.
	Removed int64 `json:"removed"`
	// Known counts the faults that passed because they are not new.
	Known int64 `json:"known_faults"`
}

// An OddColumn was compared as the stored solutions, though neither its heading nor
// an option says that it holds those. A repair leaves it as it is.
type OddColumn struct {
	Name string `json:"name"`
	// Findings counts those about its cells.
	Findings int64 `json:"findings"`
}

// An OtherBox is a layout of boxes, as in "3x2", and how many findings it would end.
type OtherBox struct {
	Box      string `json:"box"`
	Findings int64  `json:"findings"`
}

// Required says what conditions the records had to meet, and how many were tested.
type Required struct {
	Conditions []string `json:"conditions"`
	Records    int64    `json:"records"`
}

// A CrossCheck says how many puzzles a second solver was given.
type CrossCheck struct {
	Name    string `json:"solver"`
	Puzzles int64  `json:"puzzles"`
}

// Add counts a finding, and keeps it if it is among the first of its kind.
func (t *Tally) Add(f *Finding) {
	if t.count(f.Kind, 1) <= KeptPerKind {
		t.Findings = append(t.Findings, *f)
	}
}

func (t *Tally) count(kind Kind, n int64) int64 {
	if t.Counts == nil {
		t.Counts = map[Kind]int64{}
	}
	t.Counts[kind] += n
	return t.Counts[kind]
}

// Merge adds other, whose records come after those of t.
func (t *Tally) Merge(other *Tally) {
	for i := range other.Findings {
		t.Add(&other.Findings[i])
	}
	for kind, n := range other.Counts {
		t.count(kind, n-other.kept(kind))
	}
	t.StoredCompared += other.StoredCompared
	t.Correctable += other.Correctable
	t.Unrepairable += other.Unrepairable
	t.OddColumn.Name = cmp.Or(t.OddColumn.Name, other.OddColumn.Name)
	t.OddColumn.Findings += other.OddColumn.Findings
	t.OtherBox.Box = cmp.Or(t.OtherBox.Box, other.OtherBox.Box)
	t.OtherBox.Findings += other.OtherBox.Findings
	t.CountsCompared += other.CountsCompared
	t.Minimal += other.Minimal
	t.Distinct += other.Distinct

	if t.Required.Conditions == nil {
		t.Required.Conditions = other.Required.Conditions
	}
	t.Required.Records += other.Required.Records

	t.Baseline.Name = cmp.Or(t.Baseline.Name, other.Baseline.Name)
	t.Baseline.Matched += other.Baseline.Matched
	t.Baseline.Added += other.Baseline.Added
	t.Baseline.Known += other.Baseline.Known

	t.External.merge(&other.External)

	t.CrossCheck.Name = cmp.Or(t.CrossCheck.Name, other.CrossCheck.Name)
	t.CrossCheck.Puzzles += other.CrossCheck.Puzzles

	t.Predictions.merge(&other.Predictions)
}

// kept returns how many findings of a kind the tally holds.
func (t *Tally) kept(kind Kind) (n int64) {
	for i := range t.Findings {
		if t.Findings[i].Kind == kind {
			n++
		}
	}
	return n
}

// Reset empties the tally and keeps its memory.
func (t *Tally) Reset() {
	clear(t.Counts)
	clear(t.Predictions.ByClues)
	p := &t.Predictions
	emptied := Predictions{ByClues: p.ByClues, Outcomes: p.Outcomes[:0], Grids: p.Grids[:0]}
	*t = Tally{Counts: t.Counts, Predictions: emptied, Findings: t.Findings[:0]}
}

// Total returns the number of findings.
func (t *Tally) Total() (n int64) {
	for _, count := range t.Counts {
		n += count
	}
	return n
}

// Kinds returns the kinds that occur, the most frequent first.
func (t *Tally) Kinds() []Kind {
	return slices.SortedFunc(maps.Keys(t.Counts), func(a, b Kind) int {
		return cmp.Or(cmp.Compare(t.Counts[b], t.Counts[a]), cmp.Compare(a, b))
	})
}
