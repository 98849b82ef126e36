package report

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/benchmark"
)

// BenchmarkHTML writes the page of a benchmark.
func BenchmarkHTML(w io.Writer, r *benchmark.Record) error {
	p := benchmarkPage{
		Verdict: newBenchmarkVerdict(r), Settings: describeSettings(r), Means: meanTable(r),
	}
	m := r.Machine
	p.Facts = []fact{
		{"CPU", m.CPU}, {"Cores", human.Count(m.Cores)}, {"Kernel", m.Kernel}, {"System", m.System},
		{"Go", m.Go}, {"gridmill", r.Gridmill}, {"Date", r.Date.Format(time.DateOnly)},
	}
	for _, f := range r.Files {
		for _, e := range f.Entries {
			if !slices.Contains(p.solvers, e.Solver) {
				p.solvers = append(p.solvers, e.Solver)
				if e.Command != "" {
					p.Commands = append(p.Commands, fact{e.Solver, e.Command})
				}
			}
		}
		bars, scale := p.speedBars(&f)
		p.Files = append(p.Files, fileSection{
			Name: f.Name, Sample: describeSample(r, &f), Bars: bars, Scale: scale,
			Table: rankingTable(&f), Scaling: scalingTable(&f),
			Notes: notes(r, &f), Warnings: withFlags(r.Doubts(&f)),
			Charts: present(p.latencyChart(&f), p.scalingChart(&f)),
		})
	}
	return benchmarkTemplate().Execute(w, p)
}

type benchmarkPage struct {
	Verdict         *benchmarkVerdict
	Settings        string
	Files           []fileSection
	Means           table
	Facts, Commands []fact
	solvers         []string
}

type fileSection struct {
	Name, Sample    string
	Bars            []speedBar
	Scale           axis // of the bars
	Table, Scaling  table
	Notes, Warnings []string
	Charts          []*chart
}

type speedBar struct {
	Name, Rate, Ratio string
	Colour            int
	// Low and High are the ends of the error bar, or zero.
	Length, Low, High percent
}

// seriesColours is how many colours the shared stylesheet has for series.
const seriesColours = 9

// colour is the same for a solver all through the page.
func (p *benchmarkPage) colour(solver string) int {
	return slices.Index(p.solvers, solver) % seriesColours
}

// speedBars are on a log axis, since solvers differ by factors of thousands.
func (p *benchmarkPage) speedBars(f *benchmark.File) (bars []speedBar, scale axis) {
	ranking := slices.DeleteFunc(f.Ranking(), func(s benchmark.Standing) bool { return s.Error != "" })
	if len(ranking) == 0 {
		return nil, scale
	}
	rateAt := func(time float64) float64 { return benchmark.Estimate{Median: time}.Rate() }
	low, high := math.Inf(1), 0.0
	for _, s := range ranking {
		low = min(low, rateAt(max(s.Median, s.High)))
		high = max(high, rateAt(cmp.Or(s.Low, s.Median)))
	}
	// The axis starts at half the lowest rate or less, so that every bar has a length.
	scale = logAxis(math.Pow(10, math.Floor(math.Log10(low/2))), decadeAbove(high), brief)
	for i, s := range ranking {
		b := speedBar{
			Name: label(s.Solver, s.Command != ""), Rate: rate(s.Estimate), Ratio: "fastest",
			Colour: p.colour(s.Solver), Length: scale.place(s.Rate()),
		}
		if i > 0 || s.Fastest != s.Entry {
			b.Ratio = ratio(s.RatioTo(s.Fastest)) + " the time"
		}
		if s.Prefix < f.Sample {
			b.Ratio += ", on " + human.Plural(s.Prefix, "puzzle")
		}
		if _, ok := s.Spread(); ok {
			b.Low, b.High = scale.place(rateAt(s.High)), scale.place(rateAt(s.Low))
		}
		bars = append(bars, b)
	}
	return bars, scale
}

func (p *benchmarkPage) latencyChart(f *benchmark.File) *chart {
	timed := slices.DeleteFunc(f.Ranking(), func(s benchmark.Standing) bool {
		return s.Profile == nil || len(s.Profile.Latency) == 0
	})
	if len(timed) == 0 {
		return nil
	}
	low, high := math.Inf(1), 0.0
	for _, s := range timed {
		for _, point := range s.Profile.Latency {
			low, high = min(low, float64(point.Time)), max(high, float64(point.Time))
		}
	}
	c := &chart{
		Title: "Latency", Caption: "The time within which each share of the puzzles was solved.",
		Y: timeAxis(low, high),
	}
	c.X = linearAxis(100, func(v float64) string { return human.Number(v) + "%" })
	c.X.Title = "percentile"
	for _, s := range timed {
		line := curve{Name: s.Solver, Colour: p.colour(s.Solver)}
		if s.Profile.SharedTime {
			line.Name += " (share)"
		}
		for _, point := range s.Profile.Latency {
			line.Points = append(line.Points, c.point(point.Percent, float64(point.Time)))
		}
		c.Curves = append(c.Curves, line)
	}
	return c
}

func (p *benchmarkPage) scalingChart(f *benchmark.File) *chart {
	all, workers := scalings(f), f.Workers()
	if all == nil {
		return nil
	}
	fewest, most := float64(workers[0]), float64(workers[len(workers)-1])
	high := most / fewest
	for _, s := range all {
		for i := range s.entries {
			high = max(high, s.speedUp(i).Median)
		}
	}
	c := &chart{
		Title:   "Scaling",
		Caption: "Speed, as a multiple of that with " + human.Plural(workers[0], "worker") + ".",
		X:       axis{Title: "workers", low: fewest, high: most},
		Y:       linearAxis(high, func(v float64) string { return human.Number(v) + "×" }),
	}
	for _, n := range workers {
		const labelWidth = 7 // percent
		if last := len(c.X.Ticks) - 1; last < 0 || c.X.place(float64(n))-c.X.Ticks[last].At > labelWidth {
			c.X.addTick(float64(n), strconv.Itoa(n))
		}
	}
	for _, s := range all {
		line := curve{Name: s.solver, Colour: p.colour(s.solver), Dotted: true}
		for i, n := range workers {
			line.Points = append(line.Points, c.point(float64(n), s.speedUp(i).Median))
		}
		c.Curves = append(c.Curves, line)
	}
	ideal := []point{c.point(fewest, 1), c.point(most, most/fewest)}
	c.Curves = append(c.Curves, curve{Name: "ideal", Colour: -1, Points: ideal})
	return c
}
