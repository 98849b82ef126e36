package datasets

import "io"

// A Source names the puzzles of a job, and says whom to tell how the reading
// goes. The job calls Warn and Progress from one goroutine at a time.
type Source struct {
	// Files are read in turn. "-", or no file at all, stands for Reader. A name
	// that is no file but is a puzzle stands for that puzzle.
	Files []string
	// Reader is the input without a name. Nil means standard input.
	Reader io.Reader
	Options

	// Warn, if not nil, takes each warning, such as "train.csv:12: puzzle has
	// 80 cells, want 81". It may quote the input.
	Warn func(message string)
	// Progress, if not nil, is told how many records are done, and what share
	// of the input that is: from 0 to 1, or negative if its size is unknown.
	Progress func(records int64, share float64)
}
