package report

import (
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/page"
)

// CheckHTML writes the page of a check: its grades, verdict and findings, and
// then the page of its run.
func CheckHTML(w io.Writer, s *findings.Summary) error {
	c := &checkSection{
		Title: "Failed", Class: "bad", Verdict: s.Verdict() + ". The check exits with 1.",
		Checked: s.Checked(),
	}
	switch graded := &s.Predictions; {
	case !s.Passed():
	case graded.Name != "" && graded.MinAccuracy == 0:
		c.Title, c.Class = "The puzzles passed; the answers were only graded", ""
		c.Verdict = "There are no findings, so the check exits with 0. " +
			"To have wrong answers fail it, give --min-accuracy."
	case s.Run.Shard != "":
		c.Title, c.Class = "This shard passed", "good"
		c.Verdict = "It has no findings, and exits with 0. Only the merge can judge the whole."
	case graded.Name != "":
		c.Title, c.Class = "Passed", "good"
		c.Verdict = "There are no findings, and the accuracy is at least the " +
			human.Percent(graded.MinAccuracy) + " asked for. The check exits with 0."
	default:
		c.Title, c.Class = "Passed", "good"
		c.Verdict = "There are no findings, so the check exits with 0."
	}
	c.Remedies = remedies(s)
	for _, kind := range s.Kinds() {
		c.Kinds = append(c.Kinds, newKindSection(s, kind))
	}
	if s.Predictions.Name != "" {
		c.Grades = newGradeSection(&s.Predictions)
	}
	if s.External.Name != "" {
		c.External = newExternalSection(s)
	}
	p := newRunPage(&s.Run, everyColumn)
	p.Check = c
	return p.write(w)
}

type checkSection struct {
	Title, Class, Verdict string
	Checked               []string
	Remedies              []nextStep
	Grades                *gradeSection
	Kinds                 []*kindSection
	External              *externalSection
}

// Contents returns the sections to link to, unless there is only one. A rare kind
// stands many screens down.
func (c *checkSection) Contents() []*kindSection {
	sections := c.Kinds
	if c.Grades != nil {
		sections = slices.Concat(sections, c.Grades.Examples)
	}
	if len(sections) < 2 {
		return nil
	}
	return sections
}

type externalSection struct {
	Name, Command string
	Facts         []fact
	Slowest       []drawing
}

func newExternalSection(s *findings.Summary) *externalSection {
	e := &s.External
	section := &externalSection{Name: e.Name, Command: e.Command, Facts: []fact{
		{"puzzles given", human.Count(e.Puzzles)}, {"failed", human.Count(e.Failed)},
		{"time-out", e.Timeout.String()},
	}}
	if len(e.Slowest) > 0 {
		section.Facts = append(section.Facts, fact{
			"quickest puzzle, about its start-up", human.Nanoseconds(e.Quickest),
		})
	}
	for _, p := range e.Slowest {
		section.Slowest = append(section.Slowest, drawing{
			Grid: page.Grid{Puzzle: p.Puzzle}, Title: human.Nanoseconds(p.Time),
			Place: placeIn(&s.Run, p.File, p.Line),
		})
	}
	return section
}
