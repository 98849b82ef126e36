// Package merge joins the shards of a run into what a single run would have
// left: the same rows, line numbers, warnings and totals.
//
// It needs only the shards' outputs and the manifests beside them, and refuses a
// set in which a shard is missing, doubled, damaged or from another run.
package merge

import (
	"context"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
)

// A Config describes a merge.
type Config struct {
	// Parts name the shards' outputs, in any order. A manifest stands for its
	// part, and may be named as well.
	Parts []string
	// Path names the file to write, which is compressed if its name ends in .gz
	// or .zst. The rows keep the shards' format.
	Path string
	// Writer takes the rows if Path is "" or "-". Nil means standard output.
	Writer io.Writer
	// Workers is the number of goroutines that compress, or 0 for one on each core.
	Workers int
	// Command, if not "", refuses shards of any other: "solve", "rate", "explain" or "check".
	Command string

	// Warn, if not nil, takes the warnings that a single run would have given.
	Warn func(message string)
	// Progress, if not nil, is told how many rows are written, and their share of all.
	Progress func(rows int64, share float64)
}

// A Result holds the summary of the command whose shards were merged, and nil
// for the other; those of rate and explain are in Solve. Its wall time is the sum of
// theirs, and its setup is the first's.
type Result struct {
	Solve *results.Summary
	Check *findings.Summary
	// Incomplete says that a default bound, which the user had not chosen, has cut short
	// a list of solutions or left a trace empty.
	Incomplete bool
}

// Run merges the shards.
func Run(ctx context.Context, config Config) (*Result, error) {
	if config.Warn == nil {
		config.Warn = func(string) {}
	}
	run, err := load(config.Parts)
	if err != nil {
		return nil, err
	}
	if p := run.parts[0]; config.Command != "" && p.Command != config.Command {
		return nil, fmt.Errorf("%s is a shard of %s, but this needs shards of %s",
			p.path, p.Command, config.Command)
	}
	ctx = outfile.WithOpener(ctx)
	if err := run.protect(ctx); err != nil {
		return nil, err
	}
	if err := run.compareCopies(ctx, config.Warn); err != nil {
		return nil, err
	}
	if err := run.join(); err != nil {
		return nil, err
	}
	result := new(Result)
	switch command := run.parts[0].Command; command {
	case "solve", "rate", "explain":
		result, err = run.mergeSolve(ctx, &config)
	case "check":
		result.Check, err = run.mergeCheck(ctx, &config)
	default:
		err = fmt.Errorf("%s: this gridmill cannot merge shards of %s", run.parts[0].path, command)
	}
	if err != nil {
		return nil, err
	}
	for _, fault := range run.state.Malformed.First {
		config.Warn(fault.Warning(run.state.Inputs[fault.Input].Name))
	}
	for _, warning := range run.state.LastWarnings() {
		config.Warn(warning)
	}
	return result, nil
}
