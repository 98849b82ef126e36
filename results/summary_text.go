package results

import (
	"fmt"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// String returns the summary as lines for a terminal.
func (s *Summary) String() string {
	var text human.Sheet
	text.Section("input", human.FileLines(s.Inputs)...)
	text.Section("records", human.Count(s.Records)+": "+s.Statuses.String())
	if s.OtherSizes != (SizeCounts{}) {
		text.Section("sizes", s.OtherSizes.describe(s.Time.Count()))
	}
	if s.CutShort > 0 {
		text.Section("", "the limit cut short the list of "+human.Plural(s.CutShort, "puzzle"))
	}
	if s.LeftEmpty > 0 {
		text.Section("", human.Plural(s.LeftEmpty, "trace")+" left empty")
	}
	if r := &s.Ratings; r.Puzzles > 0 {
		text.Section("ratings", r.spread())
		text.Section("levels", fill(r.shares(r.Levels, column.Lookup("level").Words))...)
		text.Section("needing", fill(r.commonest())...)
		if r.Puzzles > 1 {
			text.Section("hardest", fill(s.hardestEntries())...)
		}
	}
	if s.Time.Count() > 0 {
		text.Speed("puzzles", s.Rate(), s.Wall)
	}
	if s.Time.Count() > 0 && s.Command == "" {
		text.Section("time", s.timeLines()...)
		text.Section("guesses", fmt.Sprintf("mean %s, max %s; %s solved without a guess",
			human.Number(s.Guesses.Mean()), human.Count(s.Guesses.Max()),
			human.Percent(s.NoGuessShare())))
		if s.Time.Count() > 1 {
			text.Section("slowest", fill(s.slowestEntries())...)
		}
	}
	text.Section("run by", s.Setup.String())
	return text.String()
}

func (s *Summary) timeLines() []string {
	line := "mean " + human.Nanoseconds(s.Time.Mean())
	for _, percent := range []float64{50, 90, 99, 99.9} {
		line += fmt.Sprintf(", p%g %s", percent, human.Nanoseconds(s.Time.Quantile(percent/100)))
	}
	kind := "(per puzzle, read off the clock)"
	if s.Setup.Timing == "share" {
		kind = "(per puzzle, as its share of the time measured for many at once)"
	}
	return []string{line + ", max " + human.Nanoseconds(s.Time.Max()), kind}
}

func (s *Summary) slowestEntries() (entries []string) {
	for _, p := range s.Slowest {
		entries = append(entries,
			fmt.Sprintf("%s (%s)", s.place(p.File, p.Line), human.Nanoseconds(p.Time)))
	}
	return entries
}

func (s *Summary) hardestEntries() (entries []string) {
	for _, p := range s.Ratings.Hardest {
		entries = append(entries,
			fmt.Sprintf("%s (%s)", s.place(p.File, p.Line), atLeast(p.Rating, p.LowerBound)))
	}
	return entries
}

func (s *Summary) place(file string, line int64) string {
	if len(s.Inputs) > 1 {
		return fmt.Sprintf("%s:%d", file, line)
	}
	return fmt.Sprint("line ", line)
}

// fill joins entries into lines of a terminal's width.
func fill(entries []string) (lines []string) {
	const width = 70
	for _, entry := range entries {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(entry) < width {
			lines[last] += ", " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines
}

// String names the file and says what was detected in it.
func (in Input) String() string {
	text := in.Name + ": " + in.Layout
	if in.Skipped > 0 {
		text += "; " + human.Plural(in.Skipped, "line") + " skipped"
	}
	return text
}

// String returns the setup in one line.
func (s Setup) String() string {
	return fmt.Sprintf("gridmill %s, %s (%s kernel), limit %d, %s, %s",
		s.Version, s.Solver, s.Kernel, s.Limit, human.Plural(s.Workers, "worker"), s.CPU)
}

// String lists the statuses that occur, as in "1,000 unique, 2 multiple".
func (c StatusCounts) String() string {
	var parts []string
	for status, n := range c {
		if n > 0 {
			parts = append(parts, human.Count(n)+" "+solver.Status(status).String())
		}
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, ", ")
}
