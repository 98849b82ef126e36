package run

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
)

// A bareOutput is text without a header, whose layout a reader knows only by its first
// records. Some choices of those look like another layout: a puzzle before its own
// solution, or a malformed record at the top, which passes for a title.
type bareOutput struct {
	*sink.Sink
	path string
}

// readBack fails if the start of a bare output would be read as other records than were
// written. An output that a reader refuses misleads nobody, and may stay.
func (r *Run) readBack() error {
	for _, o := range r.bare {
		start, written := o.Start()
		read, err := countRecords(start, r.options)
		if err == nil && read != written {
			return advice.Errorf("%s: in the input's layout, "+
				"its first %s would be read back as %s; give %s jsonl",
				cmp.Or(o.path, "the output"), human.Plural(written, "record"), human.Count(read),
				advice.Option("Output.Format"))
		}
	}
	return nil
}

func countRecords(file []byte, options datasets.Options) (n int64, _ error) {
	const blockSize = 1024
	reader, err := datasets.NewReader(bytes.NewReader(file), "", options)
	if err != nil {
		return 0, err
	}
	defer reader.Close()
	for b := new(datasets.Block); ; n += int64(len(b.Records)) {
		err := reader.Read(b, blockSize)
		if errors.Is(err, io.EOF) {
			return n, nil
		}
		if err != nil {
			return 0, err
		}
		b.Parse()
	}
}
