package findings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/sheet"
)

// String returns the summary as lines for a terminal, the verdict last.
func (s *Summary) String() string {
	var text sheet.Sheet
	text.Section("input", sheet.Files(s.Run.Inputs)...)
	text.Section("records", human.Count(s.Run.Records)+": "+s.Run.Statuses.String())
	text.Section("checked", s.Checked()...)
	if s.Predictions.Name != "" {
		text.Section("graded", s.Predictions.lines()...)
	}
	if len(s.External.Slowest) > 0 {
		text.Section("slowest", s.External.slowestLines()...)
	}
	text.Speed(s.Run.Rate(), s.Run.Wall)
	text.Section("run by", s.Run.Setup.String())
	if s.Passed() {
		text.Section("passed", s.Verdict())
	} else {
		text.Section("FAILED", s.Verdict())
	}
	return text.String()
}

// Checked says what the puzzles were held against, a phrase for each part of
// the check but the predictions.
func (s *Summary) Checked() []string {
	lines := []string{human.Plural(s.StoredCompared, "stored solution") + " compared"}
	if s.CountsCompared > 0 {
		lines = append(lines, human.Plural(s.CountsCompared, "expected count")+" compared")
	}
	if s.Minimal > 0 {
		lines = append(lines, human.Plural(s.Minimal, "puzzle")+" proven minimal")
	}
	if c := s.CrossCheck; c.Name != "" {
		lines = append(lines, human.Plural(c.Puzzles, "puzzle")+" cross-checked with "+c.Name)
	}
	if s.External.Name != "" {
		lines = append(lines, s.External.describe())
	}
	if b := s.Baseline; b.Name != "" {
		removed := ", " + human.Count(b.Removed) + " removed"
		if s.Stopped {
			removed = ""
		}
		lines = append(lines, fmt.Sprintf("baseline %s: %s matched, %s added%s; %s",
			b.Name, human.Count(b.Matched), human.Count(b.Added), removed, human.Plural(b.Known, "known fault")))
	}
	return lines
}

// Verdict counts the findings by kind, as in "3 findings: 2 multiple, 1 invalid".
func (s *Summary) Verdict() string {
	if s.Passed() {
		return "no findings"
	}
	var parts []string
	for _, kind := range s.Kinds() {
		parts = append(parts, human.Count(s.Counts[kind])+" "+string(kind))
	}
	verdict := human.Plural(s.Total(), "finding") + ": " + strings.Join(parts, ", ")
	if s.Stopped {
		verdict += " (stopped at the first)"
	}
	return verdict
}

func (p *Predictions) lines() []string {
	row := func(clues string, s Score) string {
		return fmt.Sprintf("%5s %11s %8s %12s %12s", clues, human.Count(s.Puzzles),
			human.Percent(s.Accuracy()), human.Percent(s.BlankAccuracy()), human.Percent(s.ValidShare()))
	}
	lines := []string{
		fmt.Sprintf("%s: %s of %s correct, %s unreadable",
			p.Name, human.Count(p.Total.Correct), human.Count(p.Total.Puzzles), human.Count(p.Total.Unreadable)),
		"clues     puzzles    exact  blank cells  valid grids",
	}
	for _, clues := range slices.Sorted(maps.Keys(p.ByClues)) {
		lines = append(lines, row(fmt.Sprint(clues), p.ByClues[clues]))
	}
	return append(lines, row("all", p.Total))
}
