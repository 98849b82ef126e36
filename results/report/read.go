package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/findings"
)

// Stored is what an earlier command left in a file.
type Stored struct {
	// Benchmark is nil if the file holds something else.
	Benchmark *benchmark.Record
	write     func(io.Writer) error
}

// WriteHTML writes the page that suits the file.
func (s *Stored) WriteHTML(w io.Writer) error { return s.write(w) }

// sniffBytes reaches the format's name even if another program has sorted the keys.
const sniffBytes = 4 << 20

var formatName = regexp.MustCompile(`"format"\s*:\s*"(gridmill-[a-z-]+)"`)

// Read reads the rows of a run, in flat memory, or the JSON of a summary or a
// benchmark. Any of them may be compressed. Errors begin with name.
func Read(r io.Reader, name string) (*Stored, error) {
	seeker, _ := r.(io.Seeker)
	var origin int64
	if seeker != nil {
		var err error
		if origin, err = seeker.Seek(0, io.SeekCurrent); err != nil {
			seeker = nil
		}
	}
	source, err := codec.NewReader(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer source.Close()
	text := bufio.NewReaderSize(source, sniffBytes)
	start, err := text.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	format := formatName.FindSubmatch(start)
	if format == nil && seeker == nil {
		return readRows(text, name)
	} else if format == nil {
		// A binary table is best read from the file itself.
		if _, err := seeker.Seek(origin, io.SeekStart); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return readRows(r, name)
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
		return &Stored{record, func(w io.Writer) error { return BenchmarkHTML(w, record) }}, err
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
	if !rows.Has("status") && !rows.Has("time_ns") && !rows.Has("guesses") {
		return nil, fmt.Errorf("%s: has no column status, time_ns or guesses; for a file of puzzles, run gridmill solve with --report", name)
	}
	summary, err := rows.Summarize()
	if err != nil {
		return nil, err
	}
	p := newRunPage(summary, rows.Has)
	return &Stored{write: p.write}, nil
}
