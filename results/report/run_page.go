package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/page"
	"github.com/gridmill/gridmill/solver"
)

// RunHTML writes the page of a run.
func RunHTML(w io.Writer, s *results.Summary) error { return newRunPage(s, everyColumn).write(w) }

func everyColumn(string) bool { return true }

type runPage struct {
	Title, Subtitle string
	Shard           string
	Missing         string // the columns that a file of rows lacks
	Unanswered      *unanswered
	Warnings        []string
	Check           *checkSection
	Headlines       []fact
	SpeedNote       string // why the speed and the times do not match
	Statuses        []share
	Ratings         *ratingSection
	Charts          []*chart
	Slowest         []drawing
	Inputs          []string
	Facts           []fact
}

// unanswered is about the records that make a run exit with 1.
type unanswered struct {
	Title string
	Kinds []*kindSection
}

func (p *runPage) write(w io.Writer) error { return runTemplate().Execute(w, p) }

// newRunPage shows only what follows from the columns that the run's rows have.
func newRunPage(s *results.Summary, has func(column string) bool) *runPage {
	p := &runPage{
		Title: title(s.Inputs), Subtitle: "The rows of a run.", Shard: s.Shard,
		Warnings: warnings(s, has), Unanswered: newUnanswered(s),
	}
	p.Headlines = []fact{{"records", human.Count(s.Records)}}
	if has("status") {
		p.Statuses = statusShares(s)
	}
	wanted := []string{"puzzle", "status", "guesses", "time_ns"}
	if s.Ratings.Puzzles > 0 {
		p.Ratings = newRatingSection(s, has)
		p.Headlines = append(p.Headlines, ratingHeadlines(&s.Ratings)...)
		wanted = []string{"puzzle", "status", "technique"}
	}
	if s.Wall > 0 && s.Time.Count() > 0 {
		p.Headlines = append(p.Headlines, fact{"puzzles a second", human.Number(s.Rate())})
	}
	// The solver's part in rating is too small to be of interest.
	if s.Command != "rate" && s.Time.Count() > 0 {
		p.describeSearch(s, has)
	}
	p.Charts = present(append(p.Charts, clueCountChart(&s.ByClues))...)
	p.Missing = strings.Join(slices.DeleteFunc(wanted, has), ", ")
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

func newUnanswered(s *results.Summary) *unanswered {
	malformed, undecided := s.Statuses[solver.Malformed], s.Statuses[solver.Undecided]
	if malformed+undecided == 0 {
		return nil
	}
	u := &unanswered{Title: human.Plural(malformed+undecided, "record") + " without an answer"}
	add := func(n int64, kind findings.Kind, next []nextStep) {
		if n > 0 {
			title := human.Count(n) + " " + string(kind)
			u.Kinds = append(u.Kinds, &kindSection{
				Title: title, Meaning: guides[kind].meaning, Next: next,
			})
		}
	}
	add(malformed, findings.Malformed, listFaults(s))
	add(undecided, findings.Undecided, searchLonger(s))
	return u
}

func listFaults(s *results.Summary) []nextStep {
	all, ok := together(sourcesOf(s.Inputs), commandLineOf(s))
	if !ok || s.Setup.Solver == "" { // then the input is a file of rows
		return nil
	}
	return oneCommand("List each with its line and cause", "check", all.paths, all.flags)
}

func warnings(s *results.Summary, has func(string) bool) (all []string) {
	if n := s.Ratings.Stopped(); n > 0 {
		all = append(all, "There is only a lower bound for the rating of "+human.Plural(n, "puzzle")+
			". Rate them with the default columns and no --max-rating.")
	}
	if s.Ratings.Puzzles > 0 && !has("technique") {
		all = append(all,
			"Without the technique column, a rating that is only a lower bound looks exact.")
	}
	if s.CutShort > 0 {
		all = append(all,
			"The limit cut short the list of solutions of "+human.Plural(s.CutShort, "puzzle")+
				". Raise --limit for the rest.")
	}
	return all
}

func (p *runPage) describeSetup(s *results.Summary) {
	setup := s.Setup
	p.Subtitle = fmt.Sprintf("Solved by %s with %s, counting up to %s.",
		setup.Solver, human.Plural(setup.Workers, "worker"), human.Plural(setup.Limit, "solution"))
	if s.Command == "rate" {
		p.Subtitle = fmt.Sprintf("Rated with %s. Only a puzzle with one solution has a rating.",
			human.Plural(setup.Workers, "worker"))
	}
	if s.Wall > 0 {
		p.Subtitle += " It took " + human.Nanoseconds(s.Wall) + "."
	}
	p.Facts = []fact{
		{"CPU", setup.CPU}, {"Kernel", setup.Kernel}, {"Go", setup.Go}, {"gridmill", setup.Version},
	}
	const inputsShown = 20
	for _, in := range s.Inputs[:min(len(s.Inputs), inputsShown)] {
		p.Inputs = append(p.Inputs, in.String()+"; "+human.Plural(in.Records, "record"))
	}
	if more := len(s.Inputs) - inputsShown; more > 0 {
		p.Inputs = append(p.Inputs, "and "+human.Plural(more, "more file"))
	}
}

// describeSearch adds the solver's times and guesses.
func (p *runPage) describeSearch(s *results.Summary, has func(string) bool) {
	if has("time_ns") {
		p.Headlines = append(p.Headlines,
			fact{"median time", human.Nanoseconds(s.Time.Quantile(.5))},
			fact{"99th percentile", human.Nanoseconds(s.Time.Quantile(.99))})
		p.Charts = append(p.Charts, timeChart(s))
	}
	if s.Wall > 0 {
		p.SpeedNote = "“Puzzles a second” is for the whole run, with starting, reading and writing. " +
			"The times are the solver’s alone, for one puzzle on one worker; their mean is " +
			human.Nanoseconds(s.Time.Mean()) + "."
	}
	if has("guesses") {
		p.Headlines = append(p.Headlines, fact{"guesses a puzzle", human.Number(s.Guesses.Mean())})
		p.Charts = append(p.Charts, guessChart(s, has("status")))
	}
	solved := s.Statuses[solver.Unique] + s.Statuses[solver.Multiple] + s.Statuses[solver.Solved]
	if has("guesses") && solved > 0 {
		p.Headlines = append(p.Headlines, fact{"solved without a guess", human.Percent(s.NoGuessShare())})
	}
	if has("time_ns") {
		p.Charts = append(p.Charts, clueTimeChart(&s.ByClues))
		p.Slowest = slowest(s, has)
	}
}

var statusClasses = map[solver.Status]string{
	solver.Unique: "c2", solver.Multiple: "c1", solver.Solved: "c5", solver.Unsolvable: "c4",
	solver.Invalid: "c3", solver.Undecided: "c6", solver.Malformed: "c8",
}

func statusShares(s *results.Summary) (shares []share) {
	for i, n := range s.Statuses {
		if status := solver.Status(i); n > 0 {
			shares = append(shares, newShare(status.String(), statusClasses[status], n, s.Records))
		}
	}
	return shares
}

func slowest(s *results.Summary, has func(string) bool) (drawings []drawing) {
	for _, p := range s.Slowest {
		d := drawing{
			Grid:  page.Grid{Puzzle: p.Puzzle, Symbols: p.Symbols},
			Title: human.Nanoseconds(p.Time),
			Place: rowPlace(s, has, p.File, p.Line),
		}
		if has("guesses") {
			d.Title += ", " + human.Plural(p.Guesses, "guess")
		}
		if has("status") && p.Status != solver.Unique {
			d.Subtitle = p.Status.String()
		}
		drawings = append(drawings, d)
	}
	return drawings
}

// rowPlace is [placeIn] for rows that may have no line.
func rowPlace(s *results.Summary, has func(string) bool, file string, line int64) string {
	if !has("line") {
		return ""
	}
	return placeIn(s, file, line)
}
