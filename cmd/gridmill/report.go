package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/merge"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/report"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "draw a run, a check or a benchmark as one HTML page",
		ArgsUsage: "[FILE]",
		Description: `Reads the rows that solve or rate wrote, the --summary of a run or a check, or the
JSON of bench. A benchmark can also become .md, .csv, or .txt for benchstat.

Examples:
   gridmill report solutions.csv.zst -o report.html
   gridmill report bench.json -o bench.md`,
		Flags:  []cli.Flag{outputFlag(new(string), "write the page to `FILE`")},
		Action: action(runReport),
	}
}

func runReport(c *call) error {
	path := c.String("output")
	format := benchmarkFormatOf(path)
	switch {
	case c.NArg() > 1:
		return fmt.Errorf("report takes one file, not %d (gridmill merge joins the shards of a run)",
			c.NArg())
	case c.NArg() == 0 && terminal.Is(c.App.Reader):
		return errors.New("name a file of results, as in: gridmill report solutions.csv -o report.html")
	case path == "" && terminal.Is(c.App.Writer):
		return errors.New("name a file for the page, as in -o report.html")
	case filepath.Ext(path) != "" && format == nil:
		return fmt.Errorf("cannot tell a format from the name %s: end it in .html", path)
	}
	return c.readStored(c.Args().First(), func(in io.Reader, name string) error {
		if err := c.create("output"); err != nil {
			return err
		}
		stored, err := report.Read(in, name)
		switch {
		case err != nil:
			return err
		case format != nil && stored.Benchmark != nil:
			return c.write(contents{
				"output": func(w io.Writer) error { return format(w, stored.Benchmark) },
			})
		case format != nil && !strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm"):
			return fmt.Errorf("%s is no benchmark, so its report is a page; end the name %s in .html",
				name, path)
		}
		stored.Shard = merge.ShardOf(c.Args().First()).String()
		return c.write(contents{"output": stored.WriteHTML})
	})
}

type benchmarkFormat func(io.Writer, *benchmark.Record) error

// benchmarkFormatOf returns the format that a file's extension asks for, or nil.
func benchmarkFormatOf(path string) benchmarkFormat {
	return map[string]benchmarkFormat{
		".json": func(w io.Writer, r *benchmark.Record) error { return r.WriteJSON(w) },
		".csv":  func(w io.Writer, r *benchmark.Record) error { return r.WriteCSV(w) },
		".txt":  func(w io.Writer, r *benchmark.Record) error { return r.WriteGoBench(w) },
		".md":   report.BenchmarkMarkdown,
		".html": report.BenchmarkHTML,
		".htm":  report.BenchmarkHTML,
	}[strings.ToLower(filepath.Ext(path))]
}
