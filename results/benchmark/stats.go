package benchmark

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	// Confidence is the level of every interval.
	Confidence = 0.95
	// IntervalRounds is the fewest rounds that give an interval at that level.
	IntervalRounds = 6
)

// An Estimate is a time per puzzle in nanoseconds, or a ratio of two: the median
// of the rounds, and the confidence interval of that median.
type Estimate struct {
	Median float64
	// Low and High are zero if there were too few rounds for an interval.
	Low, High float64
}

// Rate returns the puzzles solved in a second.
func (e Estimate) Rate() float64 { return 1e9 / e.Median }

// Spread returns the longer arm of the interval as a share of the median, and
// whether there is an interval.
func (e Estimate) Spread() (float64, bool) {
	return max(e.High-e.Median, e.Median-e.Low) / e.Median, e.High > 0
}

// Estimate sums up the rounds. It is zero for an entry with an error.
func (e *Entry) Estimate() Estimate {
	if len(e.Rounds) == 0 {
		return Estimate{}
	}
	return estimate(e.sample())
}

// RatioTo returns the entry's median time over that of another, measured in the
// same rounds. The interval is that of the ratios round by round, in which a
// drift in the machine's speed cancels, widened if need be to hold the ratio.
// Neither entry may have an error.
func (e *Entry) RatioTo(other *Entry) Estimate {
	ratios := make([]float64, min(len(e.Rounds), len(other.Rounds)))
	for i := range ratios {
		ratios[i] = e.Rounds[i].perPuzzle() / other.Rounds[i].perPuzzle()
	}
	r := estimate(benchmath.NewSample(ratios, &benchmath.DefaultThresholds))
	r.Median = e.Estimate().Median / other.Estimate().Median
	if r.High > 0 {
		r.Low, r.High = min(r.Low, r.Median), max(r.High, r.Median)
	}
	return r
}

func estimate(sample *benchmath.Sample) Estimate {
	s := benchmath.AssumeNothing.Summary(sample, Confidence)
	if math.IsInf(s.Lo, 0) || math.IsInf(s.Hi, 0) {
		return Estimate{Median: s.Center}
	}
	return Estimate{s.Center, s.Lo, s.Hi}
}

func (e *Entry) sample() *benchmath.Sample {
	times := make([]float64, len(e.Rounds))
	for i, r := range e.Rounds {
		times[i] = r.perPuzzle()
	}
	return benchmath.NewSample(times, &benchmath.DefaultThresholds)
}

func (r Round) perPuzzle() float64 { return float64(r.Time) / float64(r.Puzzles) }

func (e *Entry) undecided() int {
	if e.Profile == nil {
		return 0
	}
	return e.Profile.Undecided
}

// differ tests whether the rounds of two entries are further apart than chance
// would put them.
func differ(a, b *Entry) (p float64, significant bool) {
	c := benchmath.AssumeNothing.Compare(a.sample(), b.sample())
	return c.P, c.P < c.Alpha
}

// A Standing is an entry, compared with the fastest solver on the same puzzles.
type Standing struct {
	*Entry
	Estimate
	Fastest *Entry  // nil if the entry has an error
	Ratio   float64 // of the entry's time to that of Fastest
}

// Ranking returns a standing for each solver at the lowest worker count, the
// fastest first. Last come those that stalled, and those with an error.
func (f *File) Ranking() []Standing {
	var ranked, stalled, failed []Standing
	workers := 0
	if counts := f.Workers(); len(counts) > 0 {
		workers = counts[0]
	}
	for i := range f.Entries {
		switch e := &f.Entries[i]; {
		case e.Reference || e.Workers > workers:
		case e.Error != "":
			failed = append(failed, Standing{Entry: e})
		case f.stalled(e):
			stalled = append(stalled, f.standing(e, workers))
		default:
			ranked = append(ranked, f.standing(e, workers))
		}
	}
	slices.SortStableFunc(ranked, func(a, b Standing) int { return cmp.Compare(a.Ratio, b.Ratio) })
	return slices.Concat(ranked, stalled, failed)
}

// stalled reports whether e's prefix ends at a puzzle that takes it far longer
// than those before: a round had room for many passes, yet not for more puzzles.
func (f *File) stalled(e *Entry) bool {
	const manyPasses = 10
	return e.Prefix < f.Sample &&
		e.Rounds[0].Puzzles/int64(e.Prefix) > manyPasses*int64(max(e.Workers, 1))
}

// standing compares e with the entries that have its prefix and at most that many workers.
func (f *File) standing(e *Entry, workers int) Standing {
	best := e
	for i, other := range f.Entries {
		isRival := other.Error == "" && other.Prefix == e.Prefix && other.Workers <= workers
		if isRival && other.Estimate().Median < best.Estimate().Median {
			best = &f.Entries[i]
		}
	}
	estimate := e.Estimate()
	return Standing{e, estimate, best, estimate.Median / best.Estimate().Median}
}

// Workers returns the worker counts that were measured, from low to high.
func (f *File) Workers() []int {
	var counts []int
	for _, e := range f.Entries {
		if e.Workers > 0 {
			counts = append(counts, e.Workers)
		}
	}
	slices.Sort(counts)
	return slices.Compact(counts)
}

// Entry returns the entry of a solver at a worker count, or nil.
func (f *File) Entry(solver string, workers int) *Entry {
	for i, e := range f.Entries {
		if e.Solver == solver && e.Workers == workers && !e.Reference {
			return &f.Entries[i]
		}
	}
	return nil
}

// A Mean is a solver's geometric mean across the files.
type Mean struct {
	Solver   string
	External bool
	Time     float64 // nanoseconds per puzzle
	Ratio    float64 // to the fastest solver of each file
	// RatioLow and RatioHigh are the means of the ends of the files' intervals,
	// or zero if one has none.
	RatioLow, RatioHigh float64
	// Partial says that some ratio rests on only a prefix of its sample.
	Partial bool
}

// Means returns a mean for each solver that has a time on every file, the
// fastest first.
func (r *Record) Means() []Mean {
	var means []Mean
	files := map[string]int{}
	root := 1 / float64(len(r.Files))
	for _, f := range r.Files {
		for _, s := range f.Ranking() {
			if s.Error != "" {
				continue
			}
			files[s.Solver]++
			if files[s.Solver] == 1 {
				means = append(means, Mean{
					Solver: s.Solver, External: s.Command != "",
					Time: 1, Ratio: 1, RatioLow: 1, RatioHigh: 1,
				})
			}
			m := &means[slices.IndexFunc(means, func(m Mean) bool { return m.Solver == s.Solver })]
			m.Time *= math.Pow(s.Median, root)
			ratio := s.RatioTo(s.Fastest)
			m.Ratio *= math.Pow(ratio.Median, root)
			m.RatioLow *= math.Pow(ratio.Low, root)
			m.RatioHigh *= math.Pow(ratio.High, root)
			m.Partial = m.Partial || s.Prefix < f.Sample
		}
	}
	means = slices.DeleteFunc(means, func(m Mean) bool { return files[m.Solver] != len(r.Files) })
	slices.SortStableFunc(means, func(a, b Mean) int { return cmp.Compare(a.Ratio, b.Ratio) })
	return means
}
