package run

import (
	"bytes"
	"errors"
	"io"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/input"
)

// readBack warns if the start of the output is not read as the records
// that were written. A text file's layout is known only by its head, so some choices
// of records look like another: a puzzle before its own solution, say, or a malformed
// record at the top, which passes for a title.
func (o *Records) readBack(stream *input.Stream) {
	file, written, err := o.Start()
	if err != nil || written == 0 {
		return
	}
	var read int64
	reader, err := datasets.NewReader(bytes.NewReader(file), o.name, o.options)
	if err == nil {
		defer reader.Close()
	}
	for b := new(datasets.Block); err == nil; read += int64(len(b.Records)) {
		err = reader.Read(b, int(written))
		b.Parse()
	}
	switch {
	case !errors.Is(err, io.EOF):
		stream.Warnf("the output cannot be read back without flags (%v)", err)
	case read != written:
		stream.Warnf("%s: its first %s will be read back as %s; another format, such as JSON Lines, would keep them apart",
			o.name, human.Plural(written, "record"), human.Count(read))
	}
}
