package benchmark

import (
	"strings"
	"time"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
)

const (
	// noisySpread is the widest interval that passes without remark.
	noisySpread = 0.10
	// shortProcess is the time under which starting up is much of a process's life.
	shortProcess = 50 * time.Millisecond
)

// The options of package bench that a warning may name.
const (
	limitOption      advice.Option = "Limit"
	maxGuessesOption advice.Option = "MaxGuesses"
	noShuffleOption  advice.Option = "NoShuffle"
	roundsOption     advice.Option = "Rounds"
	sampleOption     advice.Option = "Sample"
	seedOption       advice.Option = "Seed"
	timeOption       advice.Option = "Time"
	workersOption    advice.Option = "Workers"
)

// Doubts returns the reasons to doubt the ranking of one of the record's files,
// each with its remedy.
func (r *Record) Doubts(f *File) (doubts []error) {
	var noisy, brief []string
	warn := func(format string, args ...any) { doubts = append(doubts, advice.Errorf(format, args...)) }
	if f.Malformed > 0 {
		warn("malformed records left out of the sample: %d (gridmill check lists them)", f.Malformed)
	}
	if len(f.LeftOut) > 0 {
		warn("left out, as they take only 9×9 givens: %s", strings.Join(f.LeftOut, ", "))
	}
	ranking := f.Ranking()
	for i, s := range ranking {
		if s.Error != "" {
			break
		}
		if n := s.undecided(); n > 0 {
			warn("%s left %d of %d puzzles undecided, so its true time is longer (raise %s)",
				s.Solver, n, s.Prefix, maxGuessesOption)
		}
		if n := s.VerifiedPuzzles(); n < f.Sample {
			warn("%s was verified on only %s of the %s puzzles",
				s.Solver, human.Count(n), human.Count(f.Sample))
		}
		stalled := f.stalled(s.Entry)
		if stalled {
			warn("%s stalled just beyond its prefix, "+
				"so its true time is far longer and it is ranked last (raise %s)", s.Solver, timeOption)
		}
		spread, ok := s.Spread()
		if ok && spread > noisySpread {
			noisy = append(noisy, s.Solver)
		}
		ranksBySpeed := ok && !stalled
		if ranksBySpeed && i > 0 && overlap(ranking[i-1], s) {
			warn("the rounds are too noisy to rank %s against %s (raise %s and %s)",
				ranking[i-1].Solver, s.Solver, roundsOption, timeOption)
		}
		if s.Command != "" && time.Duration(s.Median*float64(s.Prefix)) < shortProcess {
			brief = append(brief, s.Solver)
		}
	}
	if len(noisy) > 0 {
		warn("uncertain by over %.0f%%: %s (quieten the machine, or raise %s)",
			100*noisySpread, strings.Join(noisy, ", "), timeOption)
	}
	if len(brief) > 0 {
		warn("done in under %v, so start-up weighs heavily: %s (raise %s and %s)",
			shortProcess, strings.Join(brief, ", "), sampleOption, timeOption)
	}
	if r.Settings.Rounds < IntervalRounds {
		warn("too few rounds to rank, or to give an interval (%s must be at least %d)",
			roundsOption, IntervalRounds)
	}
	if w := f.Workers(); len(w) > 0 && w[len(w)-1] > r.Machine.Cores {
		warn("%d workers share %d cores (lower %s)", w[len(w)-1], r.Machine.Cores, workersOption)
	}
	return doubts
}

// overlap reports whether the order of two neighbours in a ranking may be chance.
func overlap(faster, slower Standing) bool {
	if faster.Prefix == slower.Prefix {
		_, significant := differ(faster.Entry, slower.Entry)
		return !significant
	}
	// Their times are of different puzzles, so only their ratios compare.
	return faster.Ratio*faster.High/faster.Median >= slower.Ratio*slower.Low/slower.Median
}
