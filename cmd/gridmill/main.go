// Gridmill solves, checks, benchmarks and makes Sudoku datasets.
//
// Usage:
//
//	gridmill COMMAND [flags] [FILE...]
//
// Run "gridmill help" for the commands. The manual is in the docs folder.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/safetext"
)

// The exit codes. An interrupted run exits with 128 plus the signal's number.
const (
	exitDone     = 0
	exitFindings = 1
	exitFailed   = 2
)

// errFindings ends a command that did its job and found faults, which it has
// already reported.
var errFindings = errors.New("findings")

// errNoVerdict ends a gate whose output was closed before it could pass or fail.
var errNoVerdict = errors.New("no verdict")

// verdict keeps a closed pipe from passing a gate. Other commands take it to
// mean that the reader has seen enough, and exit with 0.
func verdict(err error) error {
	if errors.Is(err, outfile.ErrClosedPipe) {
		return errNoVerdict
	}
	return err
}

func main() {
	delayFirstCollection()
	ctx := untilSignal()
	code := run(ctx, os.Args, os.Stdin, os.Stdout, os.Stderr)
	passOnInterrupt(ctx)
	os.Exit(code)
}

// run runs a command line and returns its exit code.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := newApp()
	app.Reader, app.Writer, app.ErrWriter = stdin, stdout, stderr
	args, err := flagsFirst(app, args)
	if err == nil {
		dropOtherCommands(app, args)
		err = app.RunContext(outfile.WithOpener(ctx), args)
	}
	switch {
	case err == nil, errors.Is(err, outfile.ErrClosedPipe):
		return exitDone
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, errNoVerdict):
		return exitFailed
	}
	code, message := exitFailed, advice.Message(err, advice.Flag)
	// Ctrl-C also ends the writer of a pipe, whose input may be seen to be cut
	// short just before the signal arrives.
	select {
	case <-ctx.Done():
	case <-time.After(30 * time.Millisecond):
	}
	if caught, ok := errors.AsType[signalled](context.Cause(ctx)); ok {
		code = 128 + int(caught.Signal)
		if !errors.As(err, new(*outfile.Interrupted)) { // which says what was kept
			message = "interrupted"
		}
	}
	fmt.Fprintln(stderr, "gridmill:", safetext.Terminal(message))
	if mistake, ok := errors.AsType[*advice.SyntaxError](err); ok {
		fmt.Fprint(stderr, mistake.Pointer())
	}
	return code
}
