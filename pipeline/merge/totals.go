package merge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
)

func (r *run) mergeSolve(ctx context.Context, config *Config) (*Result, error) {
	result := new(Result)
	var whole journal.SolveTotals
	for _, p := range r.parts {
		var totals journal.SolveTotals
		if err := p.readTotals(&totals); err != nil {
			return nil, err
		}
		p.rebasePuzzles(&totals.Tally)
		whole.Merge(&totals.Tally)
		if p.shard.Index == 0 {
			whole.Setup = totals.Setup
		}
		if totals.DefaultBound && totals.CutShort+totals.LeftEmpty > 0 {
			result.Incomplete = true
		}
	}
	result.Solve = whole.Summary(r.parts[0].Command, r.inputs(), r.wall)
	return result, r.writeRows(ctx, config, math.MaxInt64, nil)
}

func (r *run) mergeCheck(ctx context.Context, config *Config) (*findings.Summary, error) {
	whole := &findings.Summary{Run: results.Summary{Inputs: r.inputs(), Wall: r.wall}}
	for _, p := range r.parts {
		var totals findings.Summary
		if err := p.readTotals(&totals); err != nil {
			return nil, err
		}
		p.rebasePuzzles(&totals.Run.Tally)
		for file, line := range journal.FindingPlaces(&totals.Tally) {
			*line += p.base(*file)
		}
		whole.Merge(&totals.Tally)
		whole.Run.Merge(&totals.Run.Tally)
		if p.shard.Index == 0 {
			whole.Run.Setup = totals.Run.Setup
		}
	}
	journal.NameFindings(whole, whole.Run.Inputs)
	if err := whole.Predictions.OutOfOrder(); err != nil {
		return nil, err
	}

	flags := r.parts[0].Flags
	encode, err := findings.NewEncoder(r.parts[0].rowFlags()["format"], "")
	if err != nil {
		return nil, err
	}
	room, err := strconv.ParseInt(flags["max-findings"], 10, 64)
	if err != nil {
		room = math.MaxInt64
	}
	var last []byte
	for _, f := range findings.OfWhole(whole) {
		whole.Add(&f)
		if whole.Total() <= room {
			last = encode(last, &f)
		}
	}
	err = r.writeRows(ctx, config, room, last)
	if errors.Is(err, outfile.ErrClosedPipe) {
		err = errors.New("the output was closed before the check could pass or fail")
	}
	return whole, err
}

func (p *part) readTotals(totals any) error {
	if err := json.Unmarshal(p.Totals, totals); err != nil {
		return fmt.Errorf("%s: damaged (%w)", journal.Manifest.Path(p.path), err)
	}
	return nil
}

func (p *part) rebasePuzzles(t *results.Tally) {
	for file, line := range journal.Places(t) {
		*line += p.base(*file)
	}
}

// base returns the lines before the part's first in the file that has a key.
func (p *part) base(key string) int64 {
	if i, ok := input.Index(key, len(p.bases)); ok {
		return p.bases[i]
	}
	return 0
}
