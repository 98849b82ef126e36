package check

import (
	"bytes"
	"fmt"
	"math/bits"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/external"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// countBits bounds a number of solutions. No search gets near it.
const countBits = 56

// readCounts reads the expected counts, and raises the limits above them.
func (b *block) readCounts(column int) {
	b.counts = run.Resize(b.counts, b.NumPuzzles())
	for i := range b.Records {
		k := b.Records[i].Index
		if k < 0 {
			continue
		}
		b.counts[k] = parseCount(b.Field(i, column))
		if b.counts[k] >= solver.DefaultLimit && mixed.At(&b.Batch, k).Result.Status == solver.Multiple {
			// A power of two keeps the solvers few. It costs nothing where the
			// count is right, since the search then sees every solution anyway.
			b.limits[k] = 1 << bits.Len64(uint64(b.counts[k]))
		}
	}
}

// provenCount returns the number of solutions of puzzle k, if the search saw them all.
func (b *block) provenCount(k int) int64 {
	result := mixed.At(&b.Batch, k).Result
	if result.Status == solver.Undecided || result.Solutions >= b.limits[k] {
		return external.UnknownCount
	}
	return result.Solutions
}

// parseCount returns a whole number, which pandas may have written as "2.0", or -1.
func parseCount(text []byte) int64 {
	text = bytes.TrimSuffix(bytes.TrimSpace(text), []byte(".0"))
	if n, ok := column.ParseCount(text); ok && n < 1<<countBits {
		return n
	}
	return -1
}

func (b *block) judgeCount(r *record, column int) *finding {
	want := b.counts[r.index]
	switch {
	case want < 0:
		detail := fmt.Sprintf("%.40q is not a number of solutions", b.Field(r.place, column))
		return r.fault(findings.MalformedCount, detail, nil)
	case r.Status == solver.Undecided && r.Solutions <= want:
		return r.undecided("")
	}
	b.tally.CountsCompared++
	if r.Solutions == want {
		return nil
	}
	found := human.Plural(r.Solutions, "solution")
	if r.Solutions >= b.limits[r.index] || r.Status == solver.Undecided {
		found = "at least " + found
	}
	lead := fmt.Sprintf("found %s, want %s", found, human.Count(want))
	if r.Status == solver.Undecided {
		return r.fault(findings.WrongCount, lead, nil)
	}
	return r.showResult(findings.WrongCount, lead+"; ")
}
