package check

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"sync/atomic"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/where"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver/registry"
)

// A job is one run of a check.
type job struct {
	*Config
	first, second registry.Variant
	format        string // of the findings
	frame         output.Frame
	encode        findings.Encoder
	stream        *input.Stream
	sink          run.Output

	// Each of these is nil unless the config asks for it.
	counts       *run.Field
	baseline     *baseline
	sample       *sample
	external     *externalRunner
	answerColumn *run.Field
	answerFile   *predictionFile
	by           *run.Field
	gradeRows    *run.Rows
	conditions   []*where.Condition

	needs column.Needs // of the columns that By and Require name

	answersStream bool // they come from a pipe, whose writer may wait for each grade

	// Only the writer changes these.
	summary *findings.Summary
	twins   twins
	room    atomic.Int64 // for findings in the output
}

// prepare makes the choices that need no file.
func (j *job) prepare(r *run.Run) error {
	format, err := output.Choose("findings", j.Output.Format, j.Output.Path, "text", "jsonl", "json")
	if err != nil {
		return err
	}
	lines := format.Name
	if lines == "json" {
		lines, j.frame = "jsonl", output.JSONArray()
	}
	if j.encode, err = findings.NewEncoder(lines, ""); err != nil {
		return err
	}
	j.first, j.format = r.Variant, format.Name
	if j.CrossCheck != "" {
		if j.second, err = registry.Lookup(j.CrossCheck); err != nil {
			return advice.Errorf("%s: %w", crossCheckOption, err)
		}
		if j.second.Name == j.first.Name {
			return advice.Errorf("%s: %s would only agree with itself; name another solver",
				crossCheckOption, j.first.Name)
		}
	}
	if j.External != nil {
		if j.external, err = newExternalRunner(r, j.External, &j.summary.External); err != nil {
			return err
		}
	}
	if j.Sample > 0 {
		j.sample = newSample(j.Sample, j.Seed)
	}
	j.room.Store(max(j.MaxFindings, 0))
	if j.MaxFindings == 0 {
		j.room.Store(math.MaxInt64)
	}
	j.summary.CrossCheck.Name, j.summary.Run.Setup = j.second.Name, r.Setup()
	j.summary.Run.Shard = j.Source.Shard.String()
	return nil
}

// open opens the inputs and then the output, so that a bad one costs no work.
func (j *job) open(r *run.Run) (err error) {
	source := j.Source
	if j.Predictions != "" && j.PredictionsFile == "" {
		source.NotSolution = append(slices.Clone(source.NotSolution), j.Predictions)
	}
	if err := r.Read(source); err != nil {
		return err
	}
	for _, f := range r.Stream.Files {
		if count, line := f.Layout.DeclaredCount(); line > 0 {
			f.Promised = count
		}
	}
	r.Stream.FullBlocks = j.External != nil
	j.stream = r.Stream
	if j.ExpectCount != "" {
		if j.counts, err = r.Input(expectCountOption, j.ExpectCount); err != nil {
			return err
		}
	}
	if j.needs, err = j.openConditions(r); err != nil {
		return err
	}
	if j.grades() {
		if err := j.openGrading(r); err != nil {
			return err
		}
	}
	if j.Baseline != "" {
		excuses, err := newExcuses(r)
		if err != nil {
			return err
		}
		if j.baseline, err = loadBaseline(r.Context, j.Baseline, &source, excuses); err != nil {
			return err
		}
		j.summary.Baseline.Name = j.baseline.name
	}
	plan := journal.Plan{Command: "check", Source: source, Output: j.Output, Every: -1}
	if !outfile.IsFile(j.Output.Path) {
		plan.Source.Shard = datasets.Shard{} // its findings are all there is
	}
	j.sink, err = r.Journal(plan, journal.Job{Flags: j.flags(), Frame: j.frame, Totals: j.summary})
	return err
}

func (j *job) close() {
	if j.answerFile != nil {
		j.answerFile.stream.Close()
	}
	if j.external != nil {
		j.external.close()
	}
}

func (j *job) run(r *run.Run) error {
	defer j.close()
	if err := j.prepare(r); err != nil {
		return err
	}
	if err := j.open(r); err != nil {
		return err
	}
	each := run.Job[block]{
		AnySize: true, Pencilmarks: true, ReportsMalformed: true,
		Needs: column.Result | j.needs, Seconds: true,
		Read: j.read, Work: j.work, Write: j.write,
	}
	err := run.Each(r, each)
	if err == nil && j.sample != nil {
		err = j.checkSample(r)
	}
	j.summary.Run.Inputs = j.stream.Inputs()
	if errors.Is(err, run.ErrStop) {
		j.summary.Stopped = true
		for i := range j.summary.Run.Inputs {
			j.summary.Run.Inputs[i].Skipped = 0 // counted by block, and so by chance
		}
		return nil
	} else if err != nil {
		return err
	}
	return j.judgeWhole()
}

func (j *job) read(ctx context.Context, b *block, records int) error {
	if j.external != nil {
		records = j.external.blockSize(ctx)
	} else if j.answersStream {
		records = 1 // or a grade would wait for later answers
	}
	switch err := j.stream.Read(ctx, &b.Block.Block, records); {
	case j.answerFile != nil && err == nil:
		return j.answerFile.follow(ctx, b)
	case j.answerFile != nil && errors.Is(err, io.EOF):
		return j.answerFile.finish(ctx)
	default:
		return err
	}
}

// judgeWhole gives the findings that only the whole input shows.
func (j *job) judgeWhole() error {
	if j.baseline != nil {
		j.summary.Baseline.Removed = j.baseline.unseen()
	}
	if j.isShard() && outfile.IsFile(j.Output.Path) {
		return nil // merging judges the whole
	}
	if err := j.summary.Predictions.OutOfOrder(); err != nil || j.isShard() {
		return err
	}
	var whole report
	if j.baseline != nil {
		whole.add(j.baseline.judgeRemoved(j.MaxRemoved))
	}
	for _, f := range findings.OfWhole(j.summary) {
		whole.add(&finding{Finding: f})
	}
	j.seal(&whole)
	if err := j.publish(&whole); !errors.Is(err, run.ErrStop) {
		return err
	}
	return nil
}

func (j *job) write(w *run.Worker, b *block) error {
	if j.external != nil {
		if err := j.external.await(b, &j.summary.External); err != nil {
			return err
		}
	}
	if j.Distinct {
		j.twins.all.Warm(b.classes)
	}
	if j.judgedByWriter(b) {
		j.judge(w, b)
	}
	if b.Err != nil {
		return b.Err
	}
	b.Records = b.Records[:b.run.Records] // those up to the finding that stops the check
	if j.isShard() {
		j.noteForMerge(b)
	}
	j.summary.Run.Merge(&b.run)
	if j.sample != nil {
		j.sample.offer(b.picks)
	}
	return j.publish(&b.report)
}
