package check

import (
	"cmp"

	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/findings"
)

// A report is what the writer takes from a block.
type report struct {
	found   []finding
	text    []byte         // found, encoded, if the output had room for them all
	tally   findings.Tally // of everything but the findings
	key     string         // if not "", the summary's name for their file
	wording wording
}

func (r *report) reset() {
	r.found, r.text = r.found[:0], r.text[:0]
	r.tally.Reset()
}

// add adds a finding, unless it is nil.
func (r *report) add(f *finding) {
	if f != nil {
		r.found = append(r.found, *f)
	}
}

// encode makes the report's text that of its first n findings.
func (r *report) encode(encoder findings.Encoder, n int) {
	r.text = r.text[:0]
	for i := range r.found[:n] {
		r.text = encoder(r.text, r.found[i].worded(&r.wording))
	}
}

// seal encodes the findings of a report, in its worker.
func (j *job) seal(r *report) {
	if j.FailFast {
		r.found = r.found[:min(len(r.found), 1)]
	}
	if int64(len(r.found)) <= j.room.Load() {
		r.encode(j.encode, len(r.found))
	}
}

// publish adds a sealed report to the summary, and writes the findings that the
// output has room for.
func (j *job) publish(r *report) error {
	j.count(r)
	if shown := int(min(int64(len(r.found)), j.room.Load())); shown > 0 {
		if shown < len(r.found) {
			r.encode(j.encode, shown)
		}
		j.room.Add(-int64(shown))
		if err := j.sink.WriteText(r.text, shown); err != nil {
			return err
		}
	}
	if j.FailFast && len(r.found) > 0 {
		return run.ErrStop
	}
	return nil
}

// count words only the findings that the summary keeps.
func (j *job) count(r *report) {
	j.summary.Merge(&r.tally)
	for i := range r.found {
		if kind := r.found[i].Kind; j.summary.Counts[kind] >= findings.KeptPerKind {
			j.summary.Counts[kind]++
			continue
		}
		kept := r.found[i].kept()
		kept.File = cmp.Or(r.key, kept.File)
		j.summary.Add(&kept)
	}
}
