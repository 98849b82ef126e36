// Package journal keeps a record beside a job's output, so that a killed run can
// go on and shards can be merged:
//
//	FILE.partial            the rows so far, locked by the run that writes them
//	FILE.checkpoint         a record of every second; outlives the process
//	FILE.checkpoint.synced  a record of every minute; outlives a power cut
//	FILE.manifest           the last record of a shard
//
// A record is a snapshot between two blocks, and holds the checksum of the rows
// before it. It is replaced by rename, and only by the holder of the lock.
package journal

import (
	"cmp"
	"encoding/json"
	"errors"
	"syscall"
	"time"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
)

// checkpointsPerSync spaces the waits for the disk. Rows can come faster than a
// disk takes them, so a wait can last seconds, and a short run must have none.
const checkpointsPerSync = 60

// A Journal is a job's sink, and keeps its records if they can be of use. It
// belongs to the pool's writer, and must be closed.
type Journal struct {
	*sink.Sink
	plan Plan
	job  Job
	path string
	file *outfile.File // the sink's; nil if no records are kept
	mark sink.Mark     // the end of the rows that the job has counted

	saved, synced time.Duration // when each kind of checkpoint was last taken
	syncing       chan error    // not nil until a sync's outcome has been taken
	warned        bool          // that a checkpoint could not be written

	earlier   time.Duration // the time taken by the runs that this one resumes
	resumable bool          // the disk holds a record of these rows
	finished  bool          // that record is of the whole run
	committed bool          // and the output has its name already
}

// Earlier returns the time taken by the runs that this one resumes.
func (j *Journal) Earlier() time.Duration { return j.earlier }

func (j *Journal) wall() time.Duration { return j.earlier + host.Now() - j.job.Start }

// Settle says that the stream and the totals have counted all that is written,
// and takes a checkpoint if one is due. A nil journal does nothing.
func (j *Journal) Settle() error {
	if j == nil || j.file == nil {
		return nil
	}
	j.mark = j.Mark()
	if j.plan.Every < 0 || host.Now()-j.saved < j.plan.Every {
		return nil
	}
	record, err := j.record(false)
	if err != nil {
		return err
	}
	if err := j.save(record); err != nil && !j.warned {
		j.warned = true
		j.job.Stream.Warnf("going on without a new checkpoint: %v", err)
	}
	j.saved = host.Now()
	return j.syncInBackground(record)
}

func (j *Journal) record(finished bool) (json.RawMessage, error) {
	totals, err := json.Marshal(j.job.Totals)
	if err != nil {
		return nil, err
	}
	return json.Marshal(Record{
		Command: j.plan.Command, Shard: j.plan.Source.Shard.String(), Flags: j.job.Flags,
		Finished: finished, Revision: j.job.Revision, State: j.job.Stream.State(),
		Output: j.mark, Wall: j.wall(), Totals: totals,
	})
}

func (j *Journal) save(record json.RawMessage) error {
	err := Checkpoint.write(j.path, record, false)
	j.resumable = j.resumable || err == nil
	return err
}

// syncInBackground makes record, and the rows before it, safe from a power cut
// if that is due. It returns the failure of an earlier sync.
func (j *Journal) syncInBackground(record json.RawMessage) error {
	due := (host.Now()-j.synced)/checkpointsPerSync >= j.plan.Every
	busy := j.syncing != nil && len(j.syncing) == 0
	if !due || busy {
		return nil
	}
	if err := j.awaitSync(); err != nil {
		return err
	}
	done := make(chan error, 1)
	j.synced, j.syncing = host.Now(), done
	go func() {
		err := j.file.Sync()
		if err == nil {
			_ = Synced.write(j.path, record, true) // what stops this stops a checkpoint too, which warns
		}
		done <- err
	}()
	return nil
}

func (j *Journal) awaitSync() (err error) {
	if j.syncing != nil {
		err, j.syncing = <-j.syncing, nil
	}
	return err
}

func (j *Journal) clear() {
	Checkpoint.remove(j.path)
	Synced.remove(j.path)
}

// Close ends the output of a job that ended with err, and returns the job's
// error. A finished output takes its name. An unfinished one is kept if resuming
// can finish it, and the error says so.
func (j *Journal) Close(err error) error {
	if j.file == nil {
		return sink.Close(err, j.Sink)
	}
	if !j.finished {
		if err = cmp.Or(err, j.awaitSync()); err == nil {
			err = j.recordEnd()
		}
		if err != nil {
			return j.stop(err)
		}
	}
	if j.committed {
		j.clear()
		j.file.Discard()
		return nil
	}
	if err := j.file.Commit(); err != nil {
		return j.advise(err)
	}
	j.clear()
	return nil
}

// recordEnd comes before the output takes its name, so that a run that is killed
// at any moment after it need not be done again.
func (j *Journal) recordEnd() (err error) {
	lastRow := j.mark
	defer func() {
		if err != nil {
			j.mark = lastRow // a run that goes on from here writes the frame's tail again
		}
	}()
	if err := j.End(); err != nil {
		return err
	}
	j.mark = j.Mark()
	long := j.plan.Every > 0 && j.wall()/checkpointsPerSync >= j.plan.Every
	if long {
		if err := j.file.Sync(); err != nil {
			return err
		}
	}
	if !j.plan.isShard() && !j.resumable {
		return nil
	}
	if err := j.job.Stream.Seal(); err != nil {
		return err
	}
	record, err := j.record(true)
	if err != nil {
		return err
	}
	if j.plan.isShard() {
		return Manifest.write(j.path, record, long)
	}
	_ = j.save(record) // the output is worth more than its record
	return nil
}

// stop ends a run that did not finish. Resuming can get past an interruption or
// a failure of the system, such as a full disk, but not past a fault in the input.
func (j *Journal) stop(err error) error {
	interrupted := sink.IsInterruption(err)
	_, bySystem := errors.AsType[syscall.Errno](err)
	if bySystem {
		_ = j.file.Cut(j.mark.Size) // half a block is of no use, and the checkpoint needs room
	}
	worthResuming := interrupted || bySystem && j.job.Stream.State().Records() > 0
	if worthResuming && j.plan.Every > 0 {
		if record, err := j.record(false); err == nil {
			_ = j.save(record) // failing that, the one before stands
		}
	}
	switch {
	case interrupted && j.resumable:
		return advice.Errorf("%w; "+howToGoOn, sink.Close(err, j.Sink), resume)
	case bySystem && j.resumable:
		_, _ = j.file.Keep()
		return j.advise(err)
	}
	j.clear()
	return sink.Close(err, j.Sink)
}

const (
	resume, shard advice.Option = "Resume", "Shard"
	howToGoOn                   = "the same command with %s goes on"
)

// advise adds to err where the rows are.
func (j *Journal) advise(err error) error {
	if !j.resumable {
		return err
	}
	return advice.Errorf("%w; %s kept in %s, and "+howToGoOn,
		err, human.Plural(j.mark.Rows, "row"), outfile.Beside(j.path, outfile.PartialSuffix), resume)
}
