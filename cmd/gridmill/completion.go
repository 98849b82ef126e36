package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/advice"
)

var shells = []string{"bash", "zsh", "fish"}

var scripts = map[string]func([]commandWords) string{
	"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion,
}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a completion script for bash, zsh or fish",
		ArgsUsage: "SHELL",
		Description: `Completes commands, flags, formats, columns and solvers. Add the line for your
shell to its start-up file, or save zsh's script as _gridmill in its $fpath.

Examples:
   eval "$(gridmill completion bash)"
   eval "$(gridmill completion zsh)"     # after compinit
   gridmill completion fish | source`,
		Action: completion,
	}
}

// completion prints a script that lists every word itself. The library's way is to
// run the half-typed command with one more flag, which a slip turns into a real run.
func completion(c *cli.Context) error {
	shell := c.Args().First()
	script := scripts[shell]
	if script == nil {
		return advice.Unknown("shell", shell, shells)
	}
	_, err := io.WriteString(c.App.Writer, script(wordsOf(c.App)))
	return err
}

// commandWords is what a shell can complete after a command's name.
type commandWords struct {
	name, help string
	flags      []flagWords
	arguments  []string // or nil for files
}

type flagWords struct {
	long, short, help     string // the names are without dashes
	takesValue, takesFile bool
	values                []string
	list                  bool // of values, between commas
}

func wordsOf(app *cli.App) (commands []commandWords) {
	for _, command := range app.VisibleCommands() {
		words := commandWords{name: command.Name, help: command.Usage}
		switch command.Name {
		case "completion":
			words.arguments = shells
		case "help":
			for _, other := range app.VisibleCommands() {
				words.arguments = append(words.arguments, other.Name)
			}
		}
		for _, flag := range command.VisibleFlags() {
			words.flags = append(words.flags, flagWordsOf(flag))
		}
		commands = append(commands, words)
	}
	return commands
}

func flagWordsOf(flag cli.Flag) flagWords {
	words := flagWords{long: flag.Names()[0]}
	if names := flag.Names(); len(names) > 1 {
		words.short = names[1]
	}
	if f, ok := flag.(cli.DocGenerationFlag); ok {
		words.help, words.takesValue = f.GetUsage(), f.TakesValue()
	}
	switch f := flag.(type) {
	case *valueFlag:
		words.takesFile = f.TakesFile
		words.values = f.choices
		words.list = f.several && f.choices != nil
	case *cli.StringSliceFlag:
		words.takesFile = f.TakesFile
	}
	return words
}

// spellings returns the flag's names with their dashes.
func (f *flagWords) spellings() []string {
	if f.short == "" {
		return []string{"--" + f.long}
	}
	return []string{"--" + f.long, "-" + f.short}
}
