package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// A baseline finds the earlier outcome of a puzzle, in 30 bytes and a bit for
// each row. A map would need over twice that while it grows. Here the entries
// never move, and the index is made once their number is known.
type baseline struct {
	name     string
	rows     int
	chunks   []*[chunkSize]entry // an entry for each row
	index    []uint32            // open addressing, two thirds full: a row's number from 1, or 0
	seen     []atomic.Uint64     // a bit for each row
	distinct int64
	// These are for claimRow, by a puzzle's first row: whether a record has claimed
	// that, and how many further rows of the puzzle are still free.
	claimed []bool
	repeats map[uint32]int32
	excuses *excuses
	// limit is the highest count in the file, which does not say what limit it
	// was made with. A lower count is exact, and this one may be cut off, so a
	// search up to here reproduces both.
	limit int64
}

const chunkSize = 1 << 12

type entry struct {
	puzzle  xxh3.Uint128
	outcome outcome
}

// keyOf hashes a puzzle as a result file spells it. That does not say which way its boxes
// lie, nor in a row without a solution which digit a symbol stands for.
func keyOf(puzzle solver.Board, symbols findings.Symbols) xxh3.Uint128 {
	if puzzle.Grid() != nil && symbols == "" {
		return xxh3.Hash128(puzzle.Cells)
	}
	return xxh3.Hash128(symbols.Append(make([]byte, 0, solver.NumMarks), &puzzle))
}

// loadBaseline reads the result files that path stands for, or the source's
// reader if it is "-".
func loadBaseline(
	ctx context.Context, path string, source *datasets.Source, excuses *excuses,
) (*baseline, error) {
	base := &baseline{name: path, excuses: excuses, limit: solver.DefaultLimit}
	files := 0
	if path == "-" {
		base.name = "stdin"
	}
	from := datasets.Source{Files: []string{path}, Reader: source.Reader, Warn: source.Warn}
	err := input.Each(ctx, from, func(name string, content io.Reader, optional bool) error {
		reader, err := results.NewReader(content, name)
		if err == nil {
			defer reader.Close()
		}
		switch usable := err == nil && reader.Has("puzzle") && reader.Has("status"); {
		case usable:
			files++
			reader.Symbols = source.Symbols
			return base.read(reader)
		case optional && ctx.Err() == nil:
			if source.Warn != nil {
				source.Warn(name + ": skipped, as it holds no results")
			}
			return nil
		}
		const message = "%s: a baseline needs the puzzle and status columns that gridmill solve writes"
		return cmp.Or(err, fmt.Errorf(message, name))
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, advice.Errorf("%s: %w", baselineOption, err)
	case err != nil:
		return nil, err
	case files == 0:
		return nil, advice.Errorf("%s: %s holds no result file", baselineOption, base.name)
	}
	return base, base.buildIndex()
}

func (base *baseline) read(reader *results.Reader) error {
	hasSolution, hasCount := reader.Has("solution"), reader.Has("solutions")
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if row.Puzzle == nil {
			base.excuses.add(reader)
		}
		o := newOutcome(row.Result, row.Solution(), hasSolution, hasCount)
		if err := base.add(row, o); err != nil {
			return err
		}
	}
}

func (base *baseline) add(row *results.Row, o outcome) error {
	if base.rows == math.MaxInt32/2 {
		return fmt.Errorf("%s: a baseline can hold at most %s", base.name, human.Plural(base.rows, "row"))
	}
	if base.rows%chunkSize == 0 {
		base.chunks = append(base.chunks, new([chunkSize]entry))
	}
	base.rows++
	if row.Puzzle == nil {
		return nil
	}
	*base.entry(base.rows) = entry{keyOf(*row.Puzzle, findings.Symbols(row.Symbols)), o}
	if o.status() == solver.Multiple {
		base.limit = max(base.limit, o.count())
	}
	return nil
}

func (base *baseline) entry(row int) *entry {
	return &base.chunks[(row-1)/chunkSize][(row-1)%chunkSize]
}

func (base *baseline) buildIndex() error {
	base.index = make([]uint32, base.rows+base.rows/2+1)
	base.seen = make([]atomic.Uint64, base.rows/64+1)
	base.repeats = map[uint32]int32{}
	for row := 1; row <= base.rows; row++ {
		e := base.entry(row)
		if e.outcome == absent {
			continue
		}
		if slot := base.slot(e.puzzle); *slot == 0 {
			*slot = uint32(row)
			base.distinct++
		} else if base.entry(int(*slot)).outcome != e.outcome {
			return fmt.Errorf("%s: rows %d and %d have different results for the same puzzle",
				base.name, *slot, row)
		} else {
			base.repeats[*slot]++
		}
	}
	return nil
}

// slot returns the place in the index that holds a puzzle, or that would.
func (base *baseline) slot(puzzle xxh3.Uint128) *uint32 {
	at, _ := bits.Mul64(puzzle.Hi, uint64(len(base.index)))
	for base.index[at] != 0 && base.entry(int(base.index[at])).puzzle != puzzle {
		at++
		if at == uint64(len(base.index)) {
			at = 0
		}
	}
	return &base.index[at]
}

// lookUp finds the earlier outcomes of a block's puzzles, and raises the limits
// to where their counts can be compared.
func (base *baseline) lookUp(b *block) {
	b.earlier = run.Resize(b.earlier, b.NumPuzzles())
	for i := range b.Records {
		k := b.Records[i].Index
		if k < 0 {
			continue
		}
		b.earlier[k] = absent
		if row := *base.slot(keyOf(b.Puzzle(i), findings.Symbols(b.Symbols(i)))); row != 0 {
			b.earlier[k] = base.entry(int(row)).outcome
			base.seen[row/64].Or(1 << (row % 64))
		}
		if b.earlier[k].status() == solver.Multiple &&
			mixed.At(&b.Batch, k).Result.Status == solver.Multiple {
			b.limits[k] = base.limit
		}
	}
}

// claimRow reports whether the baseline has a row of the puzzle that no earlier record
// has claimed. Only the writer may call it.
func (base *baseline) claimRow(r *record) bool {
	if base.claimed == nil {
		base.claimed = make([]bool, base.rows+1)
	}
	switch row := *base.slot(keyOf(r.puzzle, r.symbols)); {
	case row != 0 && !base.claimed[row]:
		base.claimed[row] = true
	case base.repeats[row] > 0:
		base.repeats[row]--
	default:
		return false
	}
	return true
}

// unseen returns how many of the puzzles have not been looked up.
func (base *baseline) unseen() int64 {
	n := base.distinct
	for i := range base.seen {
		n -= int64(bits.OnesCount64(base.seen[i].Load()))
	}
	return n
}

// judgeRemoved returns a finding if more puzzles than allowed have not been looked
// up. Without an allowance, it does if any sound one has not.
func (base *baseline) judgeRemoved(allowed *int64) *finding {
	if base.unseen() == 0 {
		return nil
	}
	var all, gone, first int64
	for _, row := range base.index {
		if row == 0 || allowed == nil && !base.entry(int(row)).outcome.isSound() {
			continue
		}
		all++
		if base.seen[row/64].Load()>>(row%64)&1 == 0 {
			gone++
			first = min(cmp.Or(first, int64(row)), int64(row))
		}
	}
	noun, limit := "sound puzzle", int64(0)
	if allowed != nil {
		noun, limit = "puzzle", *allowed
	}
	if gone <= limit {
		return nil
	}
	detail := fmt.Sprintf("the input lacks %s of its %s, and may lack %s; the first is in its row %d",
		human.Count(gone), human.Plural(all, noun), human.Count(limit), first)
	return &finding{
		Finding: findings.Finding{File: base.name, Kind: findings.TooManyRemoved, Detail: detail},
	}
}
