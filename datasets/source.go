package datasets

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A Source names the puzzles of a job, and says whom to tell how the reading
// goes. The job calls Warn and Progress from one goroutine at a time.
type Source struct {
	// Files are read in turn. "-", or no file at all, stands for Reader. A name
	// that is no file but is a puzzle stands for that puzzle. A folder, a
	// pattern, an archive or a workbook stands for the files in it.
	Files []string
	// Reader is the input without a name. Nil means standard input.
	Reader io.Reader
	Options
	// Shard, if not zero, limits the job to one part of the files.
	Shard Shard

	// Warn, if not nil, takes each warning, such as "train.csv:12: puzzle has
	// 80 cells, want 81". It may quote the input.
	Warn func(message string)
	// Progress, if not nil, is told how many records are done, and what share
	// of the input that is: from 0 to 1, or negative if its size is unknown.
	// A resumed job counts both from where it resumed.
	Progress func(records int64, share float64)
}

// A Shard is one of Count parts of a source, numbered from 0. The files' bytes
// are laid end to end and cut into equal ranges, and a shard is the records that
// start in its range. The rows of a binary file count as spread evenly over its
// bytes. A file that cannot be split goes whole to one shard.
type Shard struct{ Index, Count int }

// String returns the shard as "Index/Count", or "" for the zero value.
func (s Shard) String() string {
	if s == (Shard{}) {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(before)
	count, errCount := strconv.Atoi(after)
	switch {
	case errIndex != nil || errCount != nil || index < 0 || count < 1:
		return Shard{}, fmt.Errorf("%q is no shard: want I/N, such as 0/8", text)
	case index >= count:
		return Shard{}, fmt.Errorf("there is no shard %s: shards count from 0, so the last is %d/%d",
			text, count-1, count)
	}
	return Shard{index, count}, nil
}
