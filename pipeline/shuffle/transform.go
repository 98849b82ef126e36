package shuffle

import "github.com/gridmill/gridmill/datasets/symmetry"

// Transform returns what [Run] applies to make a record's nth copy. Both count from 0.
func Transform(seed, record uint64, nth int64) symmetry.Transform {
	return symmetry.Random(seed, copyIndex(record, nth))
}
