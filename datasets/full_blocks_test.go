package datasets

import (
	"io"
	"strings"
	"testing"
)

func TestFullBlocksWaitForAPipe(t *testing.T) {
	const records = 30_000
	pipe, feeder := io.Pipe()
	defer pipe.Close()
	go func() {
		for range records / 100 {
			_, _ = io.WriteString(feeder, strings.Repeat("1"+strings.Repeat(".", 80)+"\n", 100)) // the count below shows a failure
		}
		feeder.Close()
	}()
	r, err := NewReader(pipe, "pipe", Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	r.FullBlocks = true
	var b Block
	if err := r.Read(&b, records); err != nil {
		t.Fatal(err)
	}
	if b.Parse(); len(b.Puzzles) != records {
		t.Errorf("the block has %d puzzles", len(b.Puzzles))
	}
}
