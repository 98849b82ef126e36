package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

// A file of a thousand puzzles is solved in less time than a process takes to
// start, so what is here shows in its run.

// delayFirstCollection lets the heap grow to 16 MiB, in place of 4, before the
// garbage collector first runs. A small run then needs no collection.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// dropOtherCommands leaves only the command that args name, unless that one
// describes the others. The library lays out the help of every flag as it starts.
func dropOtherCommands(app *cli.App, args []string) {
	if len(args) < 2 || args[1] == "completion" {
		return
	}
	if command := app.Command(args[1]); command != nil {
		app.Commands = []*cli.Command{command}
	}
}
