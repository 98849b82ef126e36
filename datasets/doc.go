// Package datasets reads puzzle files as people keep them: tables with any
// separator, drawn grids, JSON, Parquet and NumPy, compressed or not.
// docs/input-formats.md and docs/containers.md list them.
//
//	bytes ─► cutter ─► notation ─► roles ─► blocks
//	           └──────── audit ────────┘
//
// A cutter makes records with fields of the bytes. The notation makes a grid of a
// field, and alone knows symbols, blanks and sizes. The roles say which column is the
// puzzle and which the solution. The audit answers for all that they leave unread.
// Each is a folder in internal.
//
// A grid's size is the number of its cells. Its symbols are guessed from its own
// characters, and the head of the file then settles them for all of that size.
//
// [NewReader] detects the layout from the head of a file. It tries these in turn,
// and takes the first that accounts for the head:
//
//  1. Magic bytes. Parquet and NumPy are read as typed rows, and other known kinds
//     of file are refused by name.
//  2. JSON: a record to a line, a document of records, or a document of columns.
//  3. A table: a record to a line, with any separator.
//  4. Drawn grids, or each solution below its puzzle.
//  5. Free text, such as XML, source code or a log.
//
// A layout does not account for the head if it would pass over a puzzle, or part a
// solution from its puzzle. A step that is left is never taken up again, and if no layout
// stands, the file is refused with the cause. No byte beyond the head changes the layout.
//
// [Reader.Read] then only cuts the file into blocks of whole records, so that any
// number of goroutines can share the work of [Block.Parse]. The records do not depend
// on where the cuts fall. A record that is not a puzzle is a value with a line and a
// cause, and reading goes on. So is any text outside the records, comments aside, that
// looks like a grid of any size. [Block.UnseenSolution] does the same for solutions.
//
// The subpackages make puzzles and compare them.
package datasets
