package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/terminal"
)

const (
	redrawEvery = 100 * time.Millisecond
	barSteps    = 1 << 30
)

// A console is standard error: warnings, the progress bar and the summary.
type console struct {
	w     io.Writer
	quiet bool
	// label, if not nil, words the records done in place of their count and rate.
	label func(records int64) string

	mu           sync.Mutex
	showBar      bool
	bar          *progressbar.ProgressBar // nil until the run has lasted a moment
	start, drawn time.Time
}

// newConsole returns the command's console, which must be closed. It shows a bar
// only on a terminal, and only if the data does not go there too.
func newConsole(c *cli.Context) *console {
	dataOnTerminal := terminal.IsOutput(c.String("output"), c.App.Writer)
	now := time.Now()
	con := &console{w: c.App.ErrWriter, quiet: c.Bool("quiet"), start: now, drawn: now}
	con.showBar = !con.quiet && terminal.Is(con.w) && !dataOnTerminal
	return con
}

// warn prints a line that may quote the user's text.
func (con *console) warn(message string) {
	con.mu.Lock()
	defer con.mu.Unlock()
	con.clearBar()
	fmt.Fprintln(con.w, safetext.Terminal(message))
}

// progress shows that records are done, which is that share of the job, or an
// unknown one if it is negative.
func (con *console) progress(records int64, share float64) {
	con.mu.Lock()
	defer con.mu.Unlock()
	if !con.showBar || time.Since(con.drawn) < redrawEvery {
		return
	}
	con.drawn = time.Now()
	if con.bar == nil {
		con.bar = newBar(con.w, share >= 0)
	}
	elapsed := con.drawn.Sub(con.start)
	label := fmt.Sprintf("%s puzzles, %s/s", human.Count(records), human.Number(float64(records)/elapsed.Seconds()))
	if con.label != nil {
		label = con.label(records)
	}
	con.bar.Describe(label)
	// A bar that cannot be drawn is no reason to stop the job.
	_ = con.bar.Set64(min(max(int64(share*barSteps), 1), barSteps-1))
}

func newBar(w io.Writer, sized bool) *progressbar.ProgressBar {
	steps := int64(barSteps)
	if !sized {
		steps = -1
	}
	return progressbar.NewOptions64(steps,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionUseANSICodes(false))
}

func (con *console) clearBar() {
	if con.bar != nil {
		_ = con.bar.Clear()
	}
}

// close takes the bar off the screen for good.
func (con *console) close() {
	con.mu.Lock()
	defer con.mu.Unlock()
	con.clearBar()
	con.bar, con.showBar = nil, false
}

// summary closes the console and prints text, which must be safe for a terminal.
func (con *console) summary(text string) {
	con.close()
	if !con.quiet {
		fmt.Fprint(con.w, text)
	}
}
