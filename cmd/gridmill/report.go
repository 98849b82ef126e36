package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/merge"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/report"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "draw a run, a check or a benchmark as one HTML page",
		ArgsUsage: "[FILE]",
		Description: `Reads the rows that solve or rate wrote, any --summary, or the JSON of bench.
A benchmark can also become .md, .csv, or .txt for benchstat.

Examples:
   gridmill report solutions.csv.zst -o report.html
   gridmill report bench.json -o bench.md`,
		Flags:  []cli.Flag{outputFlag("write the page to `FILE`")},
		Action: runReport,
	}
}

// reportFlag names a side file, which takes a page of package report.
func reportFlag() cli.Flag {
	return &cli.StringFlag{Name: "report", Category: outputCategory, Usage: "write a report to `FILE` as one HTML page", TakesFile: true}
}

// writeReport writes the page of a run, if [reportFlag] was given.
func (files sideFiles) writeReport(summary *results.Summary) error {
	return files.write("report", func(w io.Writer) error { return report.RunHTML(w, summary) })
}

func runReport(c *cli.Context) error {
	path := c.String("output")
	switch {
	case c.NArg() > 1:
		return fmt.Errorf("report takes one file, not %d (gridmill merge joins the shards of a run)", c.NArg())
	case c.NArg() == 0 && terminal.Is(c.App.Reader):
		return errors.New("name a file of results, as in: gridmill report solutions.csv -o report.html")
	case path == "" && terminal.Is(c.App.Writer):
		return errors.New("name a file for the page, as in -o report.html")
	case filepath.Ext(path) != "" && benchmarkFormatOf(path) == nil:
		return fmt.Errorf("cannot tell a format from the name %s: end it in .html", path)
	}
	in, release, name, err := openStored(c, c.Args().First())
	if err != nil {
		return err
	}
	defer release()
	out, err := outfile.Create(c.Context, path, c.App.Writer)
	if err != nil {
		return err
	}
	defer out.Discard()

	stored, err := report.Read(in, name)
	if err != nil {
		return err
	}
	stored.Shard = merge.ShardOf(c.Args().First())
	switch format := benchmarkFormatOf(path); {
	case format != nil && stored.Benchmark != nil:
		err = format(out, stored.Benchmark)
	case format != nil && !isHTML(path):
		err = fmt.Errorf("%s is no benchmark, so its report is a page; end the name %s in .html", name, path)
	default:
		err = stored.WriteHTML(out)
	}
	if err != nil {
		return err
	}
	return out.Commit()
}

// openStored opens a file that an earlier command wrote, or standard input for
// "" or "-", and returns the name to call it by. An interruption ends its reads.
func openStored(c *cli.Context, path string) (_ io.Reader, release func(), name string, _ error) {
	if err := outfile.Protect(c.Context, cmp.Or(path, "-"), c.App.Reader); err != nil {
		return nil, nil, "", err
	}
	if path == "" || path == "-" {
		return ctxio.NewReader(c.Context, c.App.Reader), func() {}, "stdin", nil
	}
	file, err := ctxio.Do(c.Context, func() (*os.File, error) { return os.Open(path) })
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, nil, "", fmt.Errorf("%s: %w", path, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, nil, "", fmt.Errorf("%s: is a folder; name one file in it", path)
	}
	return ctxio.NewReader(c.Context, file), func() { file.Close() }, path, nil
}
