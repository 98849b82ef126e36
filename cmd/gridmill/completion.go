package main

import (
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/solver/registry"
)

var shells = []string{"bash", "zsh", "fish"}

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
	script := map[string]func([]commandWords) string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[shell]
	if script == nil {
		return suggest.Unknown("shell", shell, shells)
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
			words.flags = append(words.flags, flagWordsOf(command.Name, flag))
		}
		commands = append(commands, words)
	}
	return commands
}

func flagWordsOf(command string, flag cli.Flag) flagWords {
	words := flagWords{long: flag.Names()[0]}
	if names := flag.Names(); len(names) > 1 && len(names[1]) == 1 {
		words.short = names[1]
	} else if len(words.long) == 1 {
		words.long, words.short = "", words.long
	}
	if f, ok := flag.(cli.DocGenerationFlag); ok {
		words.help, words.takesValue = f.GetUsage(), f.TakesValue()
	}
	switch f := flag.(type) {
	case *cli.StringFlag:
		words.takesFile = f.TakesFile
	case *cli.StringSliceFlag:
		words.takesFile = f.TakesFile
	}
	words.values, words.list = flagValues(command, words.long)
	return words
}

// flagValues returns the words that a flag takes, if they are known beforehand,
// and whether it takes several between commas.
func flagValues(command, flag string) (values []string, list bool) {
	var solvers []string
	for _, v := range registry.All() {
		solvers = append(solvers, v.Name)
	}
	switch command + " " + flag {
	case "check format":
		return []string{"text", "jsonl"}, false
	case "explain format":
		return []string{"text", "html"}, false
	case "explain method":
		return []string{"matching", "human"}, false
	case "dedup by", "split by":
		return []string{"puzzle", "solution"}, false
	case "check by", "select per":
		return column.Names(0), false
	case "generate columns":
		return column.Names(column.Place | column.Timing), true
	}
	switch flag {
	case "solver", "cross-check":
		return solvers, false
	case "solvers":
		return slices.Concat(solvers, []string{"all", "none"}), true
	case "input-format":
		return datasets.Formats(), false
	case "format":
		return output.RowFormats(), false
	case "columns":
		return column.Names(0), true
	case "level":
		return column.Lookup("level").Words, false
	case "only":
		return column.Lookup("status").Words, true
	}
	return nil, false
}

// spellings returns the flag's names with their dashes.
func (f *flagWords) spellings() (names []string) {
	if f.long != "" {
		names = append(names, "--"+f.long)
	}
	if f.short != "" {
		names = append(names, "-"+f.short)
	}
	return names
}
