package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gridmill/gridmill/internal/terminal"
)

// signalled is why the context of an interrupted run ended.
type signalled struct{ syscall.Signal }

func (s signalled) Error() string { return s.String() }

// Is lets the cause stand for the context's own error.
func (signalled) Is(target error) bool { return target == context.Canceled }

// untilSignal returns a context that Ctrl-C, SIGTERM or SIGHUP ends. A second
// signal kills the process. One that was ignored at the start stays ignored, as
// SIGHUP is under nohup, and SIGINT for "gridmill … &" in a script.
func untilSignal() context.Context {
	// Catching SIGPIPE turns it into a write error, so temporary files are removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		caught, _ := (<-signals).(syscall.Signal)
		cancel(signalled{caught})
		// Supervisors signal both the process and its group, which is not twice.
		time.Sleep(time.Second)
		signal.Stop(signals)
	}()
	return ctx
}

// passOnInterrupt kills the process with the Ctrl-C that it has caught at a
// terminal. A shell stops its loop or script only if the command dies of the
// signal, and takes any exit code to mean that the command has dealt with it.
func passOnInterrupt(ctx context.Context) {
	caught, _ := errors.AsType[signalled](context.Cause(ctx))
	atTerminal := terminal.Is(os.Stdin) || terminal.Is(os.Stdout) || terminal.Is(os.Stderr)
	if caught.Signal != syscall.SIGINT || !atTerminal {
		return
	}
	signal.Reset(os.Interrupt)
	// Windows cannot send the signal. Elsewhere it may take a moment to arrive.
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
		time.Sleep(time.Second)
	}
}
