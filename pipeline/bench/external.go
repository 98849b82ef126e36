package bench

import (
	"context"
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/external"
	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/solver"
)

// An External is a solver that is another program. It gets a file with a line for each
// puzzle, as [solver.Board.String] writes it. The solutions in its output are the runs
// of exactly as many digits as a puzzle has cells, in the order of the puzzles.
type External struct {
	Name string
	// Command is split into words as a POSIX shell would, and run without one.
	// In any word, {in} and {out} stand for the paths of the input and the
	// output; without them, it gets standard input and standard output.
	Command string
	// Program, if set, is run in place of the command's first word.
	Program string
}

// A process runner runs an external, once for each pass.
type process struct {
	program *external.Program
	judge   *judge
}

func (p *process) run(
	ctx context.Context, from, to, passes int, limit time.Duration,
) (faults.Outcome, []solver.Result, error) {
	if err := p.judge.learn(ctx, to); err != nil {
		return faults.Outcome{}, nil, err
	}
	var total time.Duration
	for range passes {
		outcome, err := p.program.Run(ctx, p.judge.known[from:to], limit)
		if err != nil || len(outcome.Faults) > 0 {
			return outcome, nil, err
		}
		total += outcome.Time
	}
	return faults.Outcome{Time: total}, nil, nil
}
