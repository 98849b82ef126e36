package benchmark

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/internal/safetext"
)

var csvColumns = []string{
	"file", "solver", "external", "workers", "sample", "prefix", "rounds",
	"puzzles_per_second", "ns_per_puzzle", "ns_low", "ns_high", "ratio",
	"no_guess_percent", "guesses_per_puzzle", "undecided", "p50_ns", "p99_ns", "max_ns", "error",
	"verified", "ratio_low", "ratio_high",
}

// WriteCSV writes a row of statistics for each file, solver and worker count.
// A figure that was not measured is an empty cell.
func (r *Record) WriteCSV(w io.Writer) error {
	text := []byte(strings.Join(csvColumns, ",") + "\n")
	for _, f := range r.Files {
		ratios := map[*Entry]Estimate{}
		for _, s := range f.Ranking() {
			if s.Error == "" {
				ratios[s.Entry] = s.RatioTo(s.Fastest)
			}
		}
		for i, e := range f.Entries {
			if e.Reference {
				continue
			}
			cells := e.csvCells(&f, ratios[&f.Entries[i]])
			for _, column := range csvColumns {
				text = append(safetext.AppendCell(text, []byte(cells[column]), ','), ',')
			}
			text[len(text)-1] = '\n'
		}
	}
	_, err := w.Write(text)
	return err
}

func (e *Entry) csvCells(f *File, ratio Estimate) map[string]string {
	cells := map[string]string{
		"file": f.Name, "solver": e.Solver, "external": strconv.FormatBool(e.Command != ""),
		"error": e.Error,
	}
	set := func(column string, value float64, decimals int, measured bool) {
		if measured {
			cells[column] = strconv.FormatFloat(value, 'f', decimals, 64)
		}
	}
	time, timed := e.Estimate(), e.Error == ""
	set("workers", float64(e.Workers), 0, e.Workers > 0)
	set("sample", float64(f.Sample), 0, true)
	set("prefix", float64(e.Prefix), 0, timed)
	set("rounds", float64(len(e.Rounds)), 0, timed)
	set("puzzles_per_second", time.Rate(), 2, timed)
	set("ns_per_puzzle", time.Median, 2, timed)
	set("ns_low", time.Low, 2, time.High > 0)
	set("ns_high", time.High, 2, time.High > 0)
	set("ratio", ratio.Median, 3, ratio.Median > 0)
	set("ratio_low", ratio.Low, 3, ratio.High > 0)
	set("ratio_high", ratio.High, 3, ratio.High > 0)
	set("verified", float64(e.VerifiedPuzzles()), 0, true)
	if p := e.Profile; p != nil && timed {
		set("no_guess_percent", 100*float64(p.NoGuess)/float64(e.Prefix), 2, true)
		set("guesses_per_puzzle", float64(p.Guesses)/float64(e.Prefix), 3, true)
		set("undecided", float64(p.Undecided), 0, true)
		for column, percent := range map[string]float64{"p50_ns": 50, "p99_ns": 99, "max_ns": 100} {
			latency, ok := p.Percentile(percent)
			set(column, float64(latency), 0, ok)
		}
	}
	return cells
}

// WriteGoBench writes every round in Go's benchmark format, which benchstat
// reads. An operation is a puzzle. What was verified, and what failed, stands
// in lines that benchstat passes over.
func (r *Record) WriteGoBench(w io.Writer) error {
	var text bytes.Buffer
	goos, goarch, _ := strings.Cut(safetext.Terminal(r.Machine.System), "/")
	fmt.Fprintf(&text, "goos: %s\ngoarch: %s\ncpu: %s\nkernel: %s\n",
		goos, goarch, safetext.Terminal(r.Machine.CPU), safetext.Terminal(r.Machine.Kernel))
	if _, external := r.Kinds(); !external {
		fmt.Fprintf(&text, "limit: %d\n", r.Settings.Limit)
	}
	for _, f := range r.Files {
		for _, e := range f.Entries {
			name := fmt.Sprintf("BenchmarkSolve/file=%s/solver=%s",
				nameValue(f.Name), nameValue(e.Solver))
			// A part of the name, so that benchstat never compares times of different puzzles.
			if e.Prefix < f.Sample {
				name += fmt.Sprintf("/prefix=%d", e.Prefix)
			}
			if e.Workers > 0 {
				name += fmt.Sprintf("/workers=%d", e.Workers)
			}
			if !e.Reference {
				note := fmt.Sprintf("# %s: %s: %d of %d puzzles verified",
					f.Name, label(e.Solver, e.Workers), e.VerifiedPuzzles(), f.Sample)
				fmt.Fprintln(&text, safetext.Terminal(strings.TrimSuffix(note+"; "+e.Error, "; ")))
			}
			for _, round := range e.Rounds {
				fmt.Fprintf(&text, "%s\t%d\t%.2f ns/op\n", name, round.Puzzles, round.perPuzzle())
			}
		}
	}
	_, err := text.WriteTo(w)
	return err
}

// nameValue keeps text from ending a benchmark's name, or a part of it. A name
// that ends in a dash and digits would lose them, as a GOMAXPROCS.
func nameValue(text string) string {
	if stem := strings.TrimRight(text, "0123456789"); stem != text && strings.HasSuffix(stem, "-") {
		text = stem[:len(stem)-1] + "_" + text[len(stem):]
	}
	return strings.Map(func(r rune) rune {
		if r == '/' || unicode.IsSpace(r) || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, text)
}
