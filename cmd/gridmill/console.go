package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/terminal"
)

const redrawEvery = 100 * time.Millisecond

// A console is standard error: warnings, the progress bar and the summary.
type console struct {
	w     io.Writer
	quiet bool
	// label, if not nil, words the records done in place of their count and rate.
	label func(records int64) string

	mu           sync.Mutex
	showBar      bool
	bar          *terminal.Bar
	start, drawn time.Time
}

// newConsole returns the command's console, which must be closed. It shows a bar
// only on a terminal, and only if the data does not go there too.
func newConsole(c *cli.Context) *console {
	dataOnTerminal := terminal.IsOutput(c.String("output"), c.App.Writer)
	now := time.Now()
	con := &console{
		w: c.App.ErrWriter, quiet: c.Bool("quiet"), bar: terminal.NewBar(c.App.ErrWriter),
		start: now, drawn: now,
	}
	con.showBar = !con.quiet && terminal.Is(con.w) && !dataOnTerminal
	return con
}

// warn prints a line that may quote the user's text.
func (con *console) warn(message string) {
	con.mu.Lock()
	defer con.mu.Unlock()
	con.bar.Clear()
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
	elapsed := con.drawn.Sub(con.start)
	label := fmt.Sprintf("%s puzzles, %s/s",
		human.Count(records), human.Number(float64(records)/elapsed.Seconds()))
	if con.label != nil {
		label = con.label(records)
	}
	con.bar.Draw(label, share)
}

// close takes the bar off the screen for good.
func (con *console) close() {
	con.mu.Lock()
	defer con.mu.Unlock()
	con.bar.Clear()
	con.showBar = false
}

// summary closes the console and prints text, which must be safe for a terminal.
func (con *console) summary(text string) {
	con.close()
	if !con.quiet {
		fmt.Fprint(con.w, text)
	}
}

// aboveBar writes whole lines to the terminal that shows the progress bar.
type aboveBar struct {
	con *console
	w   io.Writer
}

func (a aboveBar) Write(lines []byte) (int, error) {
	a.con.mu.Lock()
	defer a.con.mu.Unlock()
	a.con.bar.Clear()
	return a.w.Write(lines)
}
