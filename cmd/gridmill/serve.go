package main

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/serve"
)

// serveCommand is the child process of the Python package, and not for people.
func serveCommand() *cli.Command {
	var parent int
	return &cli.Command{
		Name:   "serve",
		Usage:  "answer the calls of the Python package on standard input and output",
		Hidden: true,
		Flags: []cli.Flag{
			countFlag(&parent, "parent", "", "exit when the parent, process `PID`, has", ""),
		},
		Action: func(c *cli.Context) error {
			// Returning ends the process, in the middle of a read or a call too.
			done := make(chan error, 2)
			go func() { done <- serve.Run(c.Context, c.App.Reader, c.App.Writer) }()
			if parent != 0 {
				go func() {
					outlive(parent)
					done <- nil
				}()
			}
			select {
			case err := <-done:
				if _, isPipe := errors.AsType[*fs.PathError](err); !isPipe && c.Err() == nil {
					return err
				}
			case <-c.Done():
			}
			return nil // quietly, since the parent has gone or will start another
		},
	}
}

// outlive returns once the parent process has ended. The end of standard input is not
// enough: a long call does not read it, and a fork of the parent may hold it open.
func outlive(parent int) {
	if runtime.GOOS == "windows" { // where any process can be waited for, and none is adopted
		if process, err := os.FindProcess(parent); err == nil {
			_, _ = process.Wait()
		}
		return
	}
	for os.Getppid() == parent {
		time.Sleep(200 * time.Millisecond)
	}
}
