package report

import (
	"slices"
	"strings"

	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// An adviser finds the steps that bring a failed check closer to passing. Each step
// stands alone: it mends copies of the inputs, and checks those as the run did.
type adviser struct {
	*findings.Summary
	line    commandLine
	sources []source
}

// remedies returns only steps that can help this run, those that lose least first.
func remedies(s *findings.Summary) []nextStep {
	a := &adviser{s, commandLineOf(&s.Run), sourcesOf(s.Run.Inputs)}
	switch {
	case s.Passed():
		return nil
	case 2*s.OtherBox.Findings > s.Total(): // to mend such a file would ruin it
		return a.turnBoxes()
	case s.Stopped:
		return a.checkAll()
	case s.Run.Shard != "": // which knows too little of the files
		return a.searchLonger()
	}
	return slices.Concat(
		a.turnBoxes(), a.searchLonger(), a.repair(), a.nameOddColumn(),
		a.keepSound(), a.keepRequired(), a.keepDistinct(),
		a.acceptShortFiles(), a.newBaseline(), a.countAgain(),
	)
}

// count returns the number of findings of some kinds.
func (a *adviser) count(kinds ...findings.Kind) (n int64) {
	for _, kind := range kinds {
		n += a.Counts[kind]
	}
	return n
}

// expectsCounts reports whether a puzzle may be meant to have no solution, or several.
func (a *adviser) expectsCounts() bool {
	return a.CountsCompared+a.Counts[findings.MalformedCount] > 0 || a.line.value("expect-count") != ""
}

func (a *adviser) hasPencilmarks() bool { return a.Run.OtherSizes[0] > 0 }

// pairsRows reports whether the answers in a second file hold the puzzles to their places.
func (a *adviser) pairsRows() bool {
	if a.line.command != "" {
		return a.line.value("predictions-file") != ""
	}
	return a.Predictions.Name != "" && !strings.HasPrefix(a.Predictions.Name, "column ")
}

func (a *adviser) checkAll() []nextStep {
	s := newScript("all", &a.Run)
	s.repeat(a.line.without("fail-fast"))
	return s.steps("Check every record, to see what can help")
}

func (a *adviser) turnBoxes() []nextStep {
	if a.OtherBox.Findings == 0 {
		return nil
	}
	s := newScript("boxes", &a.Run)
	s.repeat(a.line.with("box", a.OtherBox.Box))
	return s.steps("If the boxes lie the other way, say so")
}

func (a *adviser) searchLonger() []nextStep {
	if a.Counts[findings.Undecided] == 0 {
		return nil
	}
	return searchLonger(&a.Run)
}

func (a *adviser) repair() []nextStep {
	stored := []findings.Kind{findings.MissingSolution, findings.MalformedSolution, findings.WrongSolution}
	kinds := slices.Clone(findings.Repairable)
	if a.count(kinds...)+a.Correctable <= a.OddColumn.Findings+a.Unrepairable {
		return nil
	}
	flags := a.line.only("max-guesses")
	var deeds []string
	if a.count(stored...) > a.OddColumn.Findings {
		deeds = append(deeds, "store the right solutions")
	}
	if a.Counts[findings.Multiple] > 0 {
		deeds = append(deeds, "add the clues that are lacking")
	}
	if a.Correctable > 0 {
		deeds = append(deeds, "correct the givens that a valid stored solution contradicts")
		kinds = append(kinds, findings.Invalid, findings.Unsolvable)
	}
	if a.Counts[findings.NotMinimal] > 0 {
		deeds = append(deeds, "remove the spare clues")
	}
	if a.Counts[findings.NotMinimal] > 0 || a.line.value("minimal") == "true" {
		flags = append(flags, "--minimal")
	}
	improper := a.Run.Statuses[solver.Multiple] + a.Correctable + a.Counts[findings.NotMinimal]
	if a.hasPencilmarks() {
		return nil // which repair does not take
	}
	if improper > 0 && (a.expectsCounts() || a.pairsRows()) {
		return nil
	}
	purpose := "Repair the records: " + strings.Join(deeds, "; ")
	if improper > 0 {
		// Repair would stop at another program's label, and a summary does not name the columns.
		flags = append(flags, "--as-is=all")
		purpose += ". A label that gridmill cannot compute, such as a difficulty, stays as it is, " +
			"and may not fit a changed puzzle"
	}
	return a.mend(mending{
		purpose: purpose, word: "repaired", command: "repair", flags: flags, kinds: kinds,
	})
}

// nameOddColumn leaves it to the reader to say what the column holds. To repair a
// model's answers would pass any model.
func (a *adviser) nameOddColumn() []nextStep {
	name := a.OddColumn.Name
	if name == "" {
		return nil
	}
	grade, compare := newScript("graded", &a.Run), newScript("named", &a.Run)
	if a.Predictions.Name == "" {
		grade.repeat(a.line.with("predictions", name))
	}
	compare.repeat(a.line.with("solution-column", name))
	return slices.Concat(
		grade.steps("If the column "+name+" holds a model's answers, grade them"),
		compare.steps("If the column "+name+" holds the solutions, say so, and the next page offers a repair"),
	)
}

// keepSound leaves out the records that are no proper puzzles.
func (a *adviser) keepSound() []nextStep {
	statuses := &a.Run.Statuses
	improper := []findings.Kind{findings.Invalid, findings.Unsolvable, findings.Multiple}
	m := mending{word: "kept", command: "select", kinds: []findings.Kind{findings.Malformed}}
	switch {
	case a.count(improper...) > 0 && statuses[solver.Undecided] == 0: // select would not guess
		m.purpose = "Keep only the puzzles with one solution"
		m.flags = append(a.line.only("solver", "max-guesses"), "--where=gridmill.status = unique")
		m.kinds = append(m.kinds, improper...)
		m.drops = a.Run.Records - statuses[solver.Unique]
	case a.Counts[findings.Malformed] > 0:
		m.purpose = "Leave out the malformed records"
		m.flags = []string{"--where=gridmill.clues >= 0"}
		m.drops = statuses[solver.Malformed]
	default:
		return nil
	}
	return a.mend(m)
}

func (a *adviser) keepRequired() []nextStep {
	unmet := a.Counts[findings.UnmetCondition]
	if unmet == 0 {
		return nil
	}
	flags := a.line.only("solver", "max-guesses", "max-rating")
	for _, condition := range a.Required.Conditions {
		flags = append(flags, "--where="+condition)
	}
	return a.mend(mending{
		purpose: "Keep only the records that meet the conditions",
		word:    "required", command: "select", flags: flags,
		kinds: []findings.Kind{findings.UnmetCondition, findings.Malformed},
		drops: unmet + a.Run.Statuses[solver.Malformed],
	})
}

func (a *adviser) keepDistinct() []nextStep {
	needsExact := a.hasPencilmarks() || slices.Max(a.Run.OtherSizes[8:]) > 0 // which would keep equivalents
	if a.Counts[findings.Duplicate] == 0 || needsExact {
		return nil
	}
	return a.mend(mending{
		purpose: "Keep the first of each set of duplicates",
		word:    "distinct", command: "dedup", flags: []string{"--by=puzzle"},
		kinds: []findings.Kind{findings.Duplicate}, drops: a.Counts[findings.Duplicate],
	})
}

func (a *adviser) acceptShortFiles() []nextStep {
	if a.Counts[findings.CutShort] == 0 {
		return nil
	}
	return a.mend(mending{
		purpose: "If the missing records cannot be fetched, copy the rest without the count line",
		word:    "short", command: "select", kinds: []findings.Kind{findings.CutShort},
	})
}

func (a *adviser) newBaseline() []nextStep {
	all, ok := together(a.sources, a.line)
	if !ok || a.count(findings.Changed, findings.TooManyRemoved) == 0 {
		return nil
	}
	s := newScript("baseline", &a.Run)
	baseline := s.output("baseline.csv")
	s.add("solve", all.paths, all.flags, a.line.only("solver", "max-guesses"), []string{"--keep=all", "-o", baseline})
	purpose := "If the changes are intended, write a new baseline"
	if s.pipes() == 0 && s.repeat(a.line.with("baseline", baseline)) {
		purpose += ". Then check against it"
	}
	return s.steps(purpose)
}

// countAgain leads to no check, which the counts of the same solver could not fail.
func (a *adviser) countAgain() []nextStep {
	all, ok := together(a.sources, a.line)
	if !ok || a.count(findings.WrongCount, findings.MalformedCount) == 0 {
		return nil
	}
	s := newScript("counts", &a.Run)
	flags := []string{"--limit=1000000", "--columns=file,line,puzzle,solutions", "-o", s.output("counts.csv")}
	s.add("solve", all.paths, all.flags, a.line.only("solver", "max-guesses"), flags)
	return s.steps("Count the solutions, up to a million, to correct the file by")
}
