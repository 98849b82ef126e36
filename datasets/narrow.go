package datasets

import "github.com/gridmill/gridmill/datasets/internal/cutter/typed"

// Narrow says that later blocks need only their puzzles and the columns of those indexes.
// The others of a Parquet file are then neither unpacked nor checked. A block panics if
// it is asked for one, and its [Block.Raw] is no copy of the record.
func (r *Reader) Narrow(columns []int) { typed.Narrow(r.source, r.layout.found, columns) }
