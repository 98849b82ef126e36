package check

import (
	"fmt"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/solver"
)

func (c *Config) isShard() bool { return c.Source.Shard != datasets.Shard{} }

// validateShard refuses what the merged shards could not do as one run does.
func (c *Config) validateShard() error {
	var option advice.Option
	var why string
	switch {
	case c.Baseline != "":
		option, why = baselineOption, "no shard can tell which puzzles were removed"
	case c.Distinct:
		option, why = "Distinct", "no shard sees the puzzles of the others"
	case c.PredictionsFile != "":
		option = predictionsFileOption
		why = "a shard cannot tell at which of its rows to start"
	case c.Grades != nil:
		option, why = gradesOption, "a shard does not know the numbers of its lines"
	case c.Sample != 0:
		option, why = sampleOption, "it is drawn from the whole input"
	case c.External != nil && c.External.TimeEach:
		option, why = "TimeEach", "times from different machines cannot be ranked"
	case c.FailFast:
		option, why = "FailFast", "a shard that stops cannot be merged"
	case 0 < c.MinAccuracy && c.MinAccuracy < 1 && !outfile.IsFile(c.Output.Path):
		return advice.Errorf("%s with %s needs %s FILE: only gridmill merge can judge the whole",
			shardOption, minAccuracyOption, advice.Option("Output.Path"))
	default:
		return nil
	}
	return advice.Errorf("%s cannot go with %s: %s", shardOption, option, why)
}

// flags returns the choices that shape a shard's findings, each in one spelling.
func (j *job) flags() journal.Flags {
	own := map[string]any{
		"format":       j.format,
		"expect-count": j.ExpectCount,
		"cross-check":  j.second.Name,
		"minimal":      j.Minimal,
		"predictions":  j.Predictions,
		"min-accuracy": j.MinAccuracy,
		"by":           j.By,
		"max-rating":   j.MaxRating,
	}
	if len(j.Require) > 0 {
		own["require"] = fmt.Sprintf("%q", j.Require)
	}
	if j.MaxFindings != 0 {
		own["max-findings"] = fmt.Sprint(max(j.MaxFindings, 0))
	}
	if e := j.summary.External; e.Name != "" {
		own["external"], own["timeout"] = e.Name+"="+e.Command, e.Timeout
	}
	return journal.NewFlags(j.Source.Options, j.first.Name, solver.Options{MaxGuesses: j.MaxGuesses}, own)
}

// noteForMerge counts the findings that the block is about to write, and makes its
// tallies name the file by key. Findings that will not be merged say how their
// lines count.
func (j *job) noteForMerge(b *block) {
	b.File.Rows += min(int64(len(b.found)), j.room.Load())
	b.key = b.File.Key()
	for i := range b.run.Slowest {
		b.run.Slowest[i].File = b.File.Key()
	}
	note := j.stream.LineNote(b.File)
	if note != "" && len(b.found) > 0 && !outfile.IsFile(j.Output.Path) {
		for i := range b.found {
			b.found[i].addNote(note)
		}
		j.seal(&b.report)
	}
}
