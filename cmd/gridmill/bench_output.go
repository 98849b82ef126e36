package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/report"
)

// benchOutputs are where a benchmark goes.
type benchOutputs struct {
	tables io.Writer
	width  int // of the terminal that shows them, or 0
	files  sideFiles
	format benchmarkFormat // of -o
}

func openBenchOutputs(c *cli.Context) (*benchOutputs, error) {
	o := &benchOutputs{width: terminal.Width(c.App.Writer)}
	path := c.String("output")
	if o.format = benchmarkFormatOf(path); o.format == nil && path != "" && path != "-" {
		return nil, fmt.Errorf("cannot tell a format from the name %s: end it in .json, .csv, .md, .html, or .txt for benchstat", path)
	}
	// Unlike other commands, this one writes to standard output as well as to -o.
	var err error
	if o.tables, err = outfile.Create(c.Context, "", c.App.Writer); err != nil {
		return nil, err
	}
	if o.files, err = openSideFiles(c); err == nil && o.format != nil {
		if err = o.files.create(c, "output"); err != nil {
			o.files.discard()
		}
	}
	return o, err
}

// write goes on after a failure, since the measuring would have to be done again.
func (o *benchOutputs) write(record *benchmark.Record) error {
	errOutput := o.files.write("output", func(w io.Writer) error { return o.format(w, record) })
	errReport := o.files.write("report", func(w io.Writer) error { return report.BenchmarkHTML(w, record) })
	return cmp.Or(errOutput, errReport, report.BenchmarkText(o.tables, record, o.width))
}

type benchmarkFormat func(io.Writer, *benchmark.Record) error

// benchmarkFormatOf returns the format that a file's extension asks for, or nil.
func benchmarkFormatOf(path string) benchmarkFormat {
	if isHTML(path) {
		return report.BenchmarkHTML
	}
	return map[string]benchmarkFormat{
		".json": func(w io.Writer, r *benchmark.Record) error { return r.WriteJSON(w) },
		".csv":  func(w io.Writer, r *benchmark.Record) error { return r.WriteCSV(w) },
		".txt":  func(w io.Writer, r *benchmark.Record) error { return r.WriteGoBench(w) },
		".md":   report.BenchmarkMarkdown,
	}[strings.ToLower(filepath.Ext(path))]
}

func isHTML(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".html" || extension == ".htm"
}
