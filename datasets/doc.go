// Package datasets reads puzzle files as people keep them: tables with any
// separator, nine-line grids, JSON, Parquet and NumPy, compressed or not.
// docs/input-formats.md and docs/containers.md list them.
//
// [NewReader] detects the layout from the head of a file, or refuses the file
// with the cause. [Reader.Read] then only cuts the file into blocks of whole
// records, so that any number of goroutines can share the work of
// [Block.Parse]. The records do not depend on where the cuts fall. A record that
// is not a puzzle is a value with a line and a cause, and reading goes on.
//
// The subpackages make puzzles and compare them.
package datasets
