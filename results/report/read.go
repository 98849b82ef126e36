package report

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/findings"
)

// Stored is what an earlier command left in a file.
type Stored struct {
	// Benchmark is nil if the file holds something else.
	Benchmark *benchmark.Record
	// Shard, as "1/8", makes the page of rows say that they are that shard's.
	// Only their manifest can tell, so the caller sets it.
	Shard string
	write func(io.Writer) error
}

// WriteHTML writes the page that suits the file.
func (s *Stored) WriteHTML(w io.Writer) error { return s.write(w) }

// sniffBytes reaches the format's name even if another program has sorted the keys.
const sniffBytes = 4 << 20

var formatName = regexp.MustCompile(`"format"\s*:\s*"(gridmill-[a-z-]+)"`)

// Read reads the rows of a run, in flat memory, or the JSON of a summary or a
// benchmark. Any of them may be compressed, or alone in an archive. Errors begin
// with name.
func Read(r io.Reader, name string) (*Stored, error) {
	var stored *Stored
	var readErr error
	count := 0
	walker := files.Walker{Visit: func(f *files.File, content *decode.Stream) error {
		count++
		if count == 1 {
			stored, readErr = readFile(content, f.Name)
		}
		return nil
	}}
	if err := walker.Walk(context.Background(), files.FromReader(r, name)); err != nil {
		return nil, err
	}
	if count != 1 {
		return nil, fmt.Errorf("%s: holds %s, and a report is of one", name, human.Plural(count, "file"))
	}
	return stored, readErr
}

func readFile(content *decode.Stream, name string) (*Stored, error) {
	if first := bytes.TrimSpace(content.Start); len(first) > 0 && first[0] != '{' {
		return readRows(content, name)
	}
	text := bufio.NewReaderSize(content, sniffBytes)
	start, err := text.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	format := formatName.FindSubmatch(start)
	if format == nil {
		return readRows(text, name)
	}
	stored, err := readJSON(text, string(format[1]))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return stored, nil
}

func readJSON(r io.Reader, format string) (*Stored, error) {
	switch format {
	case "gridmill-bench":
		record, err := benchmark.ReadJSON(r)
		write := func(w io.Writer) error { return BenchmarkHTML(w, record) }
		return &Stored{Benchmark: record, write: write}, err
	case "gridmill-summary":
		summary, err := results.ReadSummary(r)
		return &Stored{write: func(w io.Writer) error { return RunHTML(w, summary) }}, err
	case "gridmill-check":
		summary, err := findings.ReadSummary(r)
		return &Stored{write: func(w io.Writer) error { return CheckHTML(w, summary) }}, err
	}
	return nil, fmt.Errorf("there is no report of a %s file", format)
}

func readRows(r io.Reader, name string) (*Stored, error) {
	rows, err := results.NewReader(r, name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	if !slices.ContainsFunc([]string{"status", "time_ns", "guesses", "se_rating"}, rows.Has) {
		return nil, advice.Errorf("%s: has no column status, time_ns, guesses or se_rating; "+
			"for a file of puzzles, run %s", name, advice.Option("Solve and RunHTML"))
	}
	summary, err := rows.Summarize()
	if err != nil {
		return nil, err
	}
	stored := new(Stored)
	stored.write = func(w io.Writer) error {
		summary.Shard = stored.Shard
		return newRunPage(summary, rows.Has).write(w)
	}
	return stored, nil
}
