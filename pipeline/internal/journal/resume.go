package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
)

// errGone marks a record whose rows are no longer there at all.
var errGone = errors.New("is gone")

// errRevised marks a record whose rows cannot stand beside this run's.
var errRevised = errors.New("is from a release that wrote these columns otherwise")

// A refusal is a fault that no older record can get round.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// begin makes the locked file ready for the job's next block.
func (j *Journal) begin(ctx context.Context) (err error) {
	if j.plan.Resume {
		switch err := j.resume(ctx); {
		case sink.IsInterruption(err):
			return err
		case errors.Is(err, errGone), errors.Is(err, errRevised):
			j.job.Stream.Warnf("%v: starting afresh", err)
		case err != nil:
			return advice.Errorf("cannot resume %s: %w; without %s the run starts afresh",
				j.path, err, resume)
		case j.Sink != nil:
			return nil
		}
	}
	j.clear()
	if j.Sink, err = sink.Continue(j.file, j.path, j.job.Frame, 0, new(stored.Digest)); err == nil {
		err = j.WriteText(j.job.Frame.Head, 0)
	}
	if err != nil {
		return err
	}
	j.mark = j.Mark()
	return nil
}

// resume goes on from the newest record that holds, and sets the sink if one does.
func (j *Journal) resume(ctx context.Context) error {
	var damage error
	for _, kind := range []Kind{Checkpoint, Synced} {
		switch err := j.resumeFrom(ctx, kind); {
		case err == nil:
			if damage != nil {
				j.job.Stream.Warnf("went back to %s, since %v", kind.Path(j.path), damage)
			}
			return nil
		case errors.As(err, new(refusal)), sink.IsInterruption(err):
			return err
		case !errors.Is(err, fs.ErrNotExist):
			damage = cmp.Or(damage, err)
		}
	}
	// A manifest is a shard's last checkpoint. One that does not hold is only an
	// earlier result, which this run may replace as any other would.
	if j.plan.isShard() && (damage == nil || errors.Is(damage, errGone)) {
		if err := j.resumeFrom(ctx, Manifest); err == nil || sink.IsInterruption(err) {
			return err
		}
	}
	return damage
}

func (j *Journal) resumeFrom(ctx context.Context, kind Kind) error {
	record, err := kind.Read(j.path)
	if err != nil {
		return err
	}
	if err := j.compare(record); err != nil {
		return refusal{err}
	}
	if record.Revision != j.job.Revision {
		return refusal{fmt.Errorf("%s %w", kind.Path(j.path), errRevised)}
	}
	// A finished run may have been killed before or after its output took its name.
	rows, err := j.findRows(ctx, record.Output)
	if err != nil && record.Finished && record.Output.Verify(ctx, j.path) == nil {
		rows, err, j.committed = new(stored.Digest), nil, true
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if err := json.Unmarshal(record.Totals, j.job.Totals); err != nil {
		return refusal{fmt.Errorf("%s: damaged (%w)", kind.Path(j.path), err)}
	}
	out, err := sink.Continue(j.file, j.path, j.job.Frame, record.Output.Rows, rows)
	if err != nil {
		return err
	}
	j.Sink = out
	j.mark = record.Output
	j.earlier = record.Wall
	j.resumable = true
	j.finished = record.Finished
	if j.finished {
		j.job.Stream.Warn(j.path + " was already finished")
	} else {
		j.job.Stream.Warnf("resuming %s after %s", j.path, human.Plural(record.Records(), "record"))
	}
	j.job.Stream.Restore(record.State, record.Finished)
	return nil
}

// compare returns how this run differs from the one in record, or nil.
func (j *Journal) compare(record *Record) error {
	if record.Command != j.plan.Command {
		return fmt.Errorf("the earlier run was of gridmill %s", record.Command)
	}
	otherShard := shardFlag(record.Shard).DiffersFrom(shardFlag(j.plan.Source.Shard.String()))
	if difference := cmp.Or(otherShard, record.Flags.DiffersFrom(j.job.Flags)); difference != nil {
		return fmt.Errorf("the earlier run had %w", difference)
	}
	return j.job.Stream.Changed(record.State)
}

func shardFlag(shard string) Flags {
	if shard == "" {
		return nil
	}
	return Flags{"shard": shard}
}

// findRows checks that the temporary file begins with the rows before mark, and
// returns their digest.
func (j *Journal) findRows(ctx context.Context, mark sink.Mark) (*stored.Digest, error) {
	written, err := j.file.Written()
	if err != nil {
		return nil, err
	}
	partial := outfile.Beside(j.path, outfile.PartialSuffix)
	if written.Size() == 0 && mark.Size > 0 {
		return nil, fmt.Errorf("%s %w", partial, errGone)
	}
	return mark.Find(ctx, partial, written)
}
