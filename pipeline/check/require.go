package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/where"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// openConditions parses what is required of each record, and returns what that needs.
func (j *job) openConditions(r *run.Run) (needs column.Needs, err error) {
	for _, text := range j.Require {
		condition, err := where.Parse(text, r.Value)
		if err != nil {
			return 0, advice.Errorf("%s: %w", requireOption, err)
		}
		j.conditions = append(j.conditions, condition)
		needs |= condition.Needs
	}
	if j.isShard() && needs&column.Place != 0 {
		const message = "%s cannot go with %s on the computed file or line: a shard does not know them"
		return 0, advice.Errorf(message, shardOption, requireOption)
	}
	j.summary.Required.Conditions = j.Require
	return needs, nil
}

// testConditions notes the conditions that each puzzle's record fails. That may take
// a rating, and so is a worker's task even where the writer judges the block.
func (j *job) testConditions(w *run.Worker, b *block) error {
	b.unmet = run.Resize(b.unmet, b.NumPuzzles())
	clear(b.unmet)
	for i, record := range b.Records {
		if record.Index < 0 {
			continue
		}
		row := w.Record(&b.Block, i)
		for n, condition := range j.conditions {
			holds, err := condition.Holds(w, row)
			if err != nil {
				return advice.Errorf("%s: %w", requireOption, err)
			}
			if !holds {
				b.unmet[record.Index] = append(b.unmet[record.Index],
					whyUnmet(w, row, condition, j.Require[n]))
			}
		}
	}
	return nil
}

func (b *block) judgeConditions(r *record) {
	b.tally.Required.Records++
	for _, detail := range b.unmet[r.index] {
		b.add(r.fault(findings.UnmetCondition, detail, nil))
	}
}

// whyUnmet tests a condition that has failed again, to give the values that decided it.
func whyUnmet(w *run.Worker, r *run.Record, condition *where.Condition, text string) string {
	values := &witness{worker: w}
	_, _ = condition.Holds(values, r) // it has just given no error
	return fmt.Sprintf("want %s, but %s", text, strings.Join(values.seen, " and "))
}

// A witness is a [where.Source] that puts each value into words.
type witness struct {
	worker *run.Worker
	seen   []string
}

func (w *witness) Against(r *run.Record, f *run.Field, other *run.Comparand) ([]byte, error) {
	value, err := w.worker.Against(r, f, other)
	if err != nil {
		return nil, err
	}
	value = slices.Clone(value)
	if words := w.describe(r, f, string(value)); !slices.Contains(w.seen, words) {
		w.seen = append(w.seen, words)
	}
	return value, nil
}

// describe words a value, which may be only as exact as its comparison needed.
func (w *witness) describe(r *run.Record, f *run.Field, value string) string {
	if f.Computed == nil {
		return fmt.Sprintf("%s is %.40q", f.Name, value)
	}
	stopped := f.Needs()&column.Rating != 0 && r.Rating != nil && r.Rating.LowerBound
	switch {
	case value == "":
		value = "empty"
	case stopped && f.Name == "level": // which is cheap to finish
		if exact, err := w.worker.Text(r, f); err == nil {
			value = string(exact)
		} else {
			value += " or harder"
		}
	case stopped && f.Name == "technique":
		value = "a harder one"
	case stopped && f.Name == "se_rating", f.Name == "solutions" && r.Result.Status == solver.Multiple:
		value += " or more"
	}
	return fmt.Sprintf("gridmill.%s is %.81s", f.Name, value)
}
