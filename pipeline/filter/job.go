package filter

import (
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/where"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// A job is what [Run] does with each block.
type job struct {
	Config
	condition *where.Condition // nil for none
	per       *run.Field       // likewise
	sample    sample
	out       *run.Records
	summary   Summary
}

// A block is some records, and those of them that meet the condition.
type block struct {
	run.Block
	candidates []candidate // if there is a sample
	groups     []byte      // the candidates' values of Per
	counts     Summary
}

// A candidate is a record that may be drawn.
type candidate struct {
	index    int // in the block
	groupEnd int // in the block's groups
}

func (j *job) run(r *run.Run) (err error) {
	if err := r.Read(j.Source); err != nil {
		return err
	}
	var needs column.Needs
	if j.Where != "" {
		if j.condition, err = where.Parse(j.Where, r.Value); err != nil {
			return advice.Errorf("%s: %w", advice.Option("Where"), err)
		}
		needs = j.condition.Needs
	}
	if j.Per != "" {
		if j.per, err = r.Value(j.Per); err != nil {
			return advice.Errorf("%s: %w", advice.Option("Per"), err)
		}
		needs |= j.per.Needs()
	}
	if j.out, err = r.CreateRecords(j.Output, r.Stream.Files); err != nil {
		return err
	}
	j.sample = sample{size: j.Sample, seed: j.Seed, groups: map[string]*group{}}
	each := run.Job[block]{
		AnySize: true, Pencilmarks: true,
		Needs: needs, Numbered: j.Sample > 0, Work: j.work, Write: j.write,
	}
	if err := run.Each(r, each); err != nil || j.Sample == 0 {
		return err
	}
	j.sample.warnOfShortfall(r.Stream, j.Per)
	return j.sample.writeTo(r.Context, j.out.Sink)
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	b.candidates, b.groups, b.counts = b.candidates[:0], b.groups[:0], Summary{}
	for i := range b.Records {
		record := w.Record(&b.Block, i)
		if b.Err = j.consider(w, b, record); b.Err != nil {
			break
		}
		if record.Result.Status == solver.Undecided {
			b.counts.Undecided++
		}
	}
	return nil, nil
}

// consider takes a record if it meets the condition.
func (j *job) consider(w *run.Worker, b *block, record *run.Record) error {
	if j.condition != nil {
		if holds, err := j.condition.Holds(w, record); !holds {
			return err
		}
	}
	b.counts.Matched++
	if j.Sample == 0 {
		return j.out.Copy(record)
	}
	if j.per != nil {
		group, err := w.Text(record, j.per)
		if err != nil {
			return record.Locate(err)
		}
		b.groups = append(b.groups, group...)
	}
	b.candidates = append(b.candidates, candidate{record.Index, len(b.groups)})
	return nil
}

func (j *job) write(w *run.Worker, b *block) error {
	groupStart := 0
	for _, c := range b.candidates {
		group := b.groups[groupStart:c.groupEnd]
		if text := j.sample.offer(group, b.First+uint64(c.index)); text != nil {
			if err := j.out.Copy(w.Record(&b.Block, c.index)); err != nil {
				return err
			}
			chunk := j.out.Chunk(&b.Block)
			*text = append((*text)[:0], chunk.Text...)
			chunk.Reset()
		}
		groupStart = c.groupEnd
	}
	j.summary.Matched += b.counts.Matched
	j.summary.Undecided += b.counts.Undecided
	return nil
}
