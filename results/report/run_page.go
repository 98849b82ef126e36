package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/page"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// RunHTML writes the page of a run.
func RunHTML(w io.Writer, s *results.Summary) error { return newRunPage(s, everyColumn).write(w) }

func everyColumn(string) bool { return true }

type runPage struct {
	Title, Subtitle string
	Check           *checkSection
	Headlines       []fact
	Statuses        []share
	Charts          []*chart
	Slowest         []drawing
	Inputs          []string
	Facts           []fact
	Missing         string // the columns that a file of rows lacks
}

// A share is a part of a bar that stands for everything.
type share struct {
	Name, Count, Percent string
	Class                string // of its colour
	Weight               int64
}

// A drawing is a grid with a caption.
type drawing struct {
	Grid            page.Grid
	Title, Subtitle string
}

func (p *runPage) write(w io.Writer) error { return runTemplate().Execute(w, p) }

// newRunPage shows only what follows from the columns that the run's rows have.
func newRunPage(s *results.Summary, has func(column string) bool) *runPage {
	p := &runPage{Title: title(s.Inputs), Subtitle: "The rows of a run.", Headlines: headlines(s, has)}
	if has("status") {
		p.Statuses = statusShares(s)
	}
	if has("time_ns") {
		p.Charts = append(p.Charts, timeChart(s))
	}
	if has("guesses") {
		p.Charts = append(p.Charts, guessChart(&s.Guesses))
	}
	if has("time_ns") {
		p.Charts = append(p.Charts, clueTimeChart(&s.ByClues))
		p.Slowest = slowest(s, has)
	}
	p.Charts = present(append(p.Charts, clueCountChart(&s.ByClues))...)
	p.Missing = strings.Join(slices.DeleteFunc([]string{"puzzle", "status", "guesses", "time_ns"}, has), ", ")
	if s.Setup.Solver != "" {
		p.describeSetup(s)
	}
	return p
}

func title(inputs []results.Input) string {
	switch len(inputs) {
	case 0:
		return "Run"
	case 1:
		return inputs[0].Name
	}
	return inputs[0].Name + " and " + human.Plural(len(inputs)-1, "more file")
}

func (p *runPage) describeSetup(s *results.Summary) {
	setup := s.Setup
	p.Subtitle = fmt.Sprintf("Solved by %s with %s, counting up to %s.", setup.Solver, human.Plural(setup.Workers, "worker"), human.Plural(setup.Limit, "solution"))
	if s.Wall > 0 {
		p.Subtitle += " It took " + human.Nanoseconds(s.Wall) + "."
	}
	p.Facts = []fact{{"CPU", setup.CPU}, {"Kernel", setup.Kernel}, {"Go", setup.Go}, {"gridmill", setup.Version}}
	const inputsShown = 20
	for _, in := range s.Inputs[:min(len(s.Inputs), inputsShown)] {
		p.Inputs = append(p.Inputs, in.String()+"; "+human.Plural(in.Records, "record"))
	}
	if more := len(s.Inputs) - inputsShown; more > 0 {
		p.Inputs = append(p.Inputs, "and "+human.Plural(more, "more file"))
	}
}

func headlines(s *results.Summary, has func(string) bool) []fact {
	facts := []fact{{"records", human.Count(s.Records)}}
	if s.Time.Count() == 0 {
		return facts
	}
	if s.Wall > 0 {
		facts = append(facts, fact{"puzzles a second", human.Number(s.Rate())})
	}
	if has("time_ns") {
		facts = append(facts, fact{"median time", human.Nanoseconds(s.Time.Quantile(.5))}, fact{"99th percentile", human.Nanoseconds(s.Time.Quantile(.99))})
	}
	if has("guesses") {
		facts = append(facts, fact{"guesses a puzzle", human.Number(s.Guesses.Mean())})
	}
	if has("guesses") && has("status") {
		facts = append(facts, fact{"without a guess", human.Percent(s.NoGuessShare())})
	}
	return facts
}

var statusClasses = map[solver.Status]string{
	solver.Unique: "c2", solver.Multiple: "c1", solver.Solved: "c5", solver.Unsolvable: "c4",
	solver.Invalid: "c3", solver.Undecided: "c6", solver.Malformed: "c8",
}

func statusShares(s *results.Summary) (shares []share) {
	for i, n := range s.Statuses {
		if status := solver.Status(i); n > 0 {
			shares = append(shares, share{status.String(), human.Count(n), human.Percent(float64(n) / float64(s.Records)), statusClasses[status], n})
		}
	}
	return shares
}

func slowest(s *results.Summary, has func(string) bool) (drawings []drawing) {
	severalFiles := len(s.Inputs) > 1 || s.Setup.Solver == "" && has("file")
	for _, p := range s.Slowest {
		d := drawing{Grid: page.Grid{Puzzle: p.Puzzle}, Title: human.Nanoseconds(p.Time)}
		if has("guesses") {
			d.Title += ", " + guesses(p.Guesses)
		}
		var details []string
		switch {
		case has("line") && severalFiles:
			details = append(details, fmt.Sprintf("%s:%d", p.File, p.Line))
		case has("line"):
			details = append(details, fmt.Sprintf("line %d", p.Line))
		}
		if has("status") && p.Status != solver.Unique {
			details = append(details, p.Status.String())
		}
		d.Subtitle = strings.Join(details, ", ")
		drawings = append(drawings, d)
	}
	return drawings
}

func guesses(n int64) string {
	if n == 1 {
		return "1 guess"
	}
	return human.Count(n) + " guesses"
}
