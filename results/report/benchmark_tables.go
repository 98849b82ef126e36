package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/benchmark"
)

// The words and tables in this file are the same in a terminal, in Markdown and on a page.

func describeMachine(r *benchmark.Record) string {
	m := r.Machine
	return fmt.Sprintf("%s, %s, %s, %s, %s kernel",
		m.CPU, human.Plural(m.Cores, "core"), m.System, m.Go, m.Kernel)
}

func describeSettings(r *benchmark.Record) string {
	s := r.Settings
	text := fmt.Sprintf("limit %d", s.Limit)
	if s.MaxGuesses > 0 {
		text += ", at most " + human.Plural(s.MaxGuesses, "guess")
	}
	const unverified = "how far a process searches is not verified"
	switch inProcess, external := r.Kinds(); {
	case external && inProcess:
		text += " for built-in solvers, while " + unverified
	case external:
		text = unverified
	}
	return fmt.Sprintf("%s; %s in %s for each solver; medians ± %s%% confidence",
		text, human.Plural(s.Rounds, "round"), human.Nanoseconds(s.Time),
		human.Number(100*benchmark.Confidence))
}

func describeSample(r *benchmark.Record, f *benchmark.File) string {
	text := firstPuzzles(f.Sample) + ", as written"
	if r.Settings.Shuffled {
		text = fmt.Sprintf("%s shuffled from %s with seed %d",
			human.Plural(f.Sample, "puzzle"), human.Count(f.Puzzles), r.Settings.Seed)
	}
	if workers := f.Workers(); len(workers) > 0 {
		text += ", " + human.Plural(workers[0], "worker")
	}
	return text
}

func firstPuzzles(n int) string {
	if n == 1 {
		return "the first puzzle"
	}
	return "the first " + human.Plural(n, "puzzle")
}

// label marks an external, whose time is not that of solving alone.
func label(solver string, external bool) string {
	if external {
		return solver + " (process)"
	}
	return solver
}

func rankingTable(f *benchmark.File) table {
	t := table{{
		"solver", "puzzles", "verified", "puzzles/s", "µs/puzzle", "±", "ratio",
		"no guess", "guesses", "p50", "p99", "max",
	}}
	for _, s := range f.Ranking() {
		row := []string{label(s.Solver, s.Command != ""), "failed", human.Count(s.VerifiedPuzzles())}
		if s.Error == "" {
			row[1] = human.Count(s.Prefix)
			row = append(row, rate(s.Estimate), figure(s.Median/1e3), spread(s.Estimate),
				ratio(s.RatioTo(s.Fastest))+basis(f, s.Entry))
			row = append(row, profileCells(s.Entry)...)
		}
		t = append(t, append(row, slices.Repeat([]string{none}, len(t[0])-len(row))...))
	}
	alignRatios(t)
	if !slices.ContainsFunc(f.Entries, func(e benchmark.Entry) bool { return e.Profile != nil }) {
		return t.columns(1, slices.Index(t[0], "no guess"))
	}
	return t
}

func profileCells(e *benchmark.Entry) []string {
	p, n := e.Profile, float64(e.Prefix)
	if p == nil {
		return nil
	}
	cells := []string{human.Percent(float64(p.NoGuess) / n), figure(float64(p.Guesses) / n)}
	for _, percent := range []float64{50, 99, 100} {
		switch latency, ok := p.Percentile(percent); {
		case !ok:
			cells = append(cells, none)
		case p.SharedTime:
			cells = append(cells, "~"+human.Nanoseconds(latency))
		default:
			cells = append(cells, human.Nanoseconds(latency))
		}
	}
	return cells
}

// notes says how to read the rows that are not like the others.
func notes(r *benchmark.Record, f *benchmark.File) (notes []string) {
	var shared, external bool
	for _, s := range f.Ranking() {
		if s.Error != "" {
			continue
		}
		shared = shared || s.Profile != nil && s.Profile.SharedTime
		external = external || s.Command != ""
		if s.Prefix == f.Sample {
			continue
		}
		note := s.Solver + " was timed on only " + firstPuzzles(s.Prefix)
		if len(s.Rounds) < r.Settings.Rounds {
			note += ", and " + human.Plural(len(s.Rounds), "round")
		}
		if s.Fastest != s.Entry {
			note += fmt.Sprintf("; its ratio is to %s on the same, at %s each",
				s.Fastest.Solver, human.Nanoseconds(s.Fastest.Estimate().Median))
		}
		notes = append(notes, note)
	}
	if shared {
		notes = append(notes,
			"~ marks a puzzle's share of the time of a solver that works on many at once")
	}
	if external {
		notes = append(notes,
			"(process) marks the time of a whole process, with its start-up, reading and writing")
	}
	return notes
}

// A scaling is a solver's entry at each of its file's worker counts.
type scaling struct {
	solver  string
	entries []*benchmark.Entry
}

func (s scaling) speedUp(i int) benchmark.Estimate { return s.entries[0].RatioTo(s.entries[i]) }

// scalings returns nothing unless several worker counts were measured.
func scalings(f *benchmark.File) (all []scaling) {
	workers := f.Workers()
	for _, standing := range f.Ranking() {
		s := scaling{solver: standing.Solver}
		for _, n := range workers {
			if e := f.Entry(s.solver, n); e != nil && e.Error == "" {
				s.entries = append(s.entries, e)
			}
		}
		if len(workers) > 1 && len(s.entries) == len(workers) {
			all = append(all, s)
		}
	}
	return all
}

func scalingTable(f *benchmark.File) table {
	all := scalings(f)
	if all == nil {
		return nil
	}
	t := table{{"puzzles/s with"}}
	for _, n := range f.Workers() {
		t[0] = append(t[0], human.Plural(n, "worker"), "±", "gain")
	}
	for _, s := range all {
		row := []string{s.solver}
		for i, e := range s.entries {
			gain := ratio(s.speedUp(i))
			if i > 0 {
				gain += basis(f, e)
			}
			row = append(row, rate(e.Estimate()), spread(e.Estimate()), gain)
		}
		t = append(t, row)
	}
	return t
}

func meanTable(r *benchmark.Record) table {
	means := r.Means()
	if len(r.Files) < 2 || len(means) == 0 {
		return nil
	}
	t := table{{"solver", "puzzles/s", "µs/puzzle", "ratio"}}
	for _, m := range means {
		cell := ratio(benchmark.Estimate{Median: m.Ratio, Low: m.RatioLow, High: m.RatioHigh})
		if m.Partial {
			cell += " on fewer puzzles"
		}
		t = append(t, []string{
			label(m.Solver, m.External), rate(benchmark.Estimate{Median: m.Time}),
			figure(m.Time / 1e3), cell,
		})
	}
	alignRatios(t)
	return t
}

// alignRatios pads the cells of the ratio column, so that in text their × signs line up.
func alignRatios(t table) {
	column := slices.Index(t[0], "ratio")
	tail := func(cell string) int {
		_, after, _ := strings.Cut(cell, "×")
		return utf8.RuneCountInString(after)
	}
	longest := 0
	for _, row := range t {
		longest = max(longest, tail(row[column]))
	}
	for _, row := range t {
		row[column] += strings.Repeat(" ", longest-tail(row[column]))
	}
}

func rate(e benchmark.Estimate) string { return human.Number(e.Rate()) }

// ratio returns a ratio with its interval. That of a solver to itself needs none.
func ratio(r benchmark.Estimate) string {
	if share, _ := r.Spread(); r.Median == 1 && (share == 0 || r.High == 0) {
		return figure(1) + "×"
	}
	return figure(r.Median) + "× ±" + spread(r)
}

// basis returns the words to follow a ratio that rests on fewer puzzles than the sample has.
func basis(f *benchmark.File, e *benchmark.Entry) string {
	if e.Prefix < f.Sample {
		return " on " + human.Count(e.Prefix)
	}
	return ""
}

func spread(e benchmark.Estimate) string {
	if share, ok := e.Spread(); ok {
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return "?"
}

// figure returns x to three digits. Unlike [human.Number] it keeps the zeros at
// the end, which in a column of measurements show the precision.
func figure(x float64) string {
	for i, below := range []float64{0.9995, 9.995, 99.95} {
		if x > 0 && x < below {
			return strconv.FormatFloat(x, 'f', 3-i, 64)
		}
	}
	return human.Number(x)
}
