package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
)

// A call is one use of a command: its arguments, its console, and the files that it
// writes beside its job's, such as --summary.
type call struct {
	*cli.Context
	*console
	ctx   context.Context
	files map[string]*outfile.File // by the names of their flags
}

// action makes the action of a command. It opens the files before the work starts,
// so that a bad path costs nothing, and removes those that were not written.
func action(do func(*call) error) cli.ActionFunc {
	return func(parsed *cli.Context) error {
		c := &call{
			Context: parsed, console: newConsole(parsed), ctx: parsed.Context,
			files: map[string]*outfile.File{},
		}
		defer func() {
			c.close()
			for _, file := range c.files {
				file.Discard()
			}
		}()
		for _, side := range []struct{ flag, what, format string }{
			{"summary", "a summary", "json"}, {"junit", "a JUnit report", "xml"},
			{"report", "a report", "html"},
		} {
			if !c.IsSet(side.flag) {
				continue
			}
			if _, err := output.Choose(side.what, "", c.String(side.flag), side.format); err != nil {
				return err
			}
			if err := c.create(side.flag); err != nil {
				return err
			}
		}
		return do(c)
	}
}

// create opens the file that a flag names, or else standard output.
func (c *call) create(flag string) error {
	file, err := outfile.Create(c.ctx, c.String(flag), c.App.Writer)
	if err == nil {
		c.files[flag] = file
	}
	return err
}

// write fills and commits those of some files that have been opened. It goes on
// after a failure, since the work would have to be done again.
func (c *call) write(files contents) (err error) {
	for _, flag := range []string{"output", "summary", "junit", "report"} {
		if file := c.files[flag]; file != nil {
			err = cmp.Or(err, file.Fill(files[flag]))
		}
	}
	return err
}

// arguments returns the command line as [flagsFirst] has put it, from the command's name on.
func (c *call) arguments() []string { return c.Lineage()[1].Args().Slice() }

// connect gives a job the command's files, streams and console.
func (c *call) connect(source *datasets.Source, out *results.Output) {
	if !c.Args().Present() && terminal.Is(c.App.Reader) {
		c.warn("reading puzzles from the keyboard: end with Ctrl-D, or name a file")
	}
	source.Files = c.Args().Slice()
	source.Reader = c.App.Reader
	source.Warn = c.warn
	source.Progress = c.progress
	out.Writer = c.App.Writer
}

// readStored reads a file that an earlier command wrote, or standard input for "" or
// "-". Read gets the name to call it by. An interruption ends its reads.
func (c *call) readStored(path string, read func(r io.Reader, name string) error) error {
	if err := outfile.Protect(c.ctx, cmp.Or(path, "-"), c.App.Reader); err != nil {
		return err
	}
	if path == "" || path == "-" {
		return read(ctxio.NewReader(c.ctx, c.App.Reader), "stdin")
	}
	file, err := ctxio.Do(c.ctx, func() (*os.File, error) { return os.Open(path) })
	if err != nil {
		return fmt.Errorf("%s: %w", path, advice.WithoutPath(err))
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s: is a folder; name one file in it", path)
	}
	return read(ctxio.NewReader(c.ctx, file), path)
}

// warnOf warns about some puzzles, if there are any. The message has a %s for them.
func (c *call) warnOf(puzzles int64, message string) {
	if puzzles > 0 {
		c.warn(fmt.Sprintf(message, human.Plural(puzzles, "puzzle")))
	}
}

// undecided is a message for [call.warnOf].
const undecided = "%s undecided: raise --max-guesses, or try another --solver"

// contents has what goes into some files, by the names of their flags.
type contents map[string]func(io.Writer) error

// finish shows a job's summary, and writes the files that were asked for. It returns
// errFindings if the job found any faults.
func (c *call) finish(summary fmt.Stringer, faults int64, files contents) error {
	c.summary(summary.String())
	if err := c.write(files); err != nil {
		return err
	}
	if faults > 0 {
		return errFindings
	}
	return nil
}
