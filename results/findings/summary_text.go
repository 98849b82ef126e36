package findings

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/human"
)

// String returns the summary as lines for a terminal, the verdict last.
func (s *Summary) String() string {
	var text human.Sheet
	text.Section("input", human.FileLines(s.Run.Inputs)...)
	text.Section("records", human.Count(s.Run.Records)+": "+s.Run.Statuses.String())
	text.Section("checked", s.Checked()...)
	if s.Predictions.Name != "" {
		text.Section("graded", s.Predictions.lines()...)
	}
	if len(s.External.Slowest) > 0 {
		text.Section("slowest", s.External.slowestLines()...)
	}
	text.Speed("puzzles", s.Run.Rate(), s.Run.Wall)
	text.Section("run by", s.Run.Setup.String())
	switch graded := s.Predictions.Name != ""; {
	case graded && s.Passed():
		text.Section("accuracy", s.Predictions.accuracy()+"; "+s.Verdict())
	case graded:
		text.Section("FAILED", s.Verdict()+"; accuracy "+s.Predictions.accuracy())
	case s.Passed():
		text.Section("passed", s.Verdict())
	default:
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
	for _, condition := range s.Required.Conditions {
		lines = append(lines, human.Plural(s.Required.Records, "record")+" held to "+condition)
	}
	if s.Distinct > 0 {
		lines = append(lines, human.Plural(s.Distinct, "puzzle")+" searched for duplicates")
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
			b.Name, human.Count(b.Matched), human.Count(b.Added), removed,
			human.Plural(b.Known, "known fault")))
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
	if other := s.OtherBox; other.Findings > 0 {
		verdict += fmt.Sprintf("; with --box %s, %s would vanish",
			other.Box, human.Count(min(other.Findings, s.Total())))
	}
	if s.Stopped {
		verdict += " (stopped at the first)"
	}
	return verdict
}

func (p *Predictions) accuracy() string {
	total := p.Total
	correct, all := human.Count(total.Correct), human.Count(total.Puzzles)
	return fmt.Sprintf("%s (%s of %s)", human.Percent(total.Accuracy()), correct, all)
}

func (p *Predictions) lines() []string {
	lines := []string{fmt.Sprintf("%s: %s of %s correct, %s unreadable",
		p.Name, human.Count(p.Total.Correct), human.Count(p.Total.Puzzles),
		human.Count(p.Total.Unreadable))}
	counted := "puzzles"
	if p.Samples() > 1 {
		counted = "answers"
		var parts []string
		for _, k := range p.PassKs() {
			parts = append(parts, fmt.Sprintf("pass@%d %s", k, human.Percent(p.PassAt(k))))
		}
		lines = append(lines,
			strings.Join(parts, ", ")+"; majority vote "+human.Percent(p.VoteAccuracy()))
	}
	labels, scores := []string{"clues"}, []Score{{}}
	if p.By == nil {
		for _, clues := range slices.Sorted(maps.Keys(p.ByClues)) {
			labels = append(labels, fmt.Sprint(clues))
			scores = append(scores, p.ByClues[clues])
		}
	} else {
		labels[0] = fmt.Sprintf("%.40s", p.By.Column)
		for i, group := range p.By.Groups {
			labels = append(labels, fmt.Sprintf("%.40s", p.By.Label(i)))
			scores = append(scores, group.Score)
		}
	}
	labels = append(labels, "all")
	scores = append(scores, p.Total)
	width := len("clues")
	for _, label := range labels {
		width = max(width, utf8.RuneCountInString(label))
	}
	lines = append(lines,
		fmt.Sprintf("%*s %11s    exact  blank cells  valid grids  givens kept",
			width, labels[0], counted))
	for i, s := range scores[1:] {
		kept := "?"
		if share, known := s.GivensKeptShare(); known {
			kept = human.Percent(share)
		}
		lines = append(lines,
			fmt.Sprintf("%*s %11s %8s %12s %12s %12s", width, labels[i+1], human.Count(s.Puzzles),
				human.Percent(s.Accuracy()), human.Percent(s.BlankAccuracy()),
				human.Percent(s.ValidShare()), kept))
	}
	return lines
}
