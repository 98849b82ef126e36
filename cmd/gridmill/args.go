package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/solver"
)

// flagsFirst moves a command's flags before its other arguments, since
// urfave/cli would take those that follow a file for more files.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	if len(args) == 3 && args[1] == "help" && app.Command(args[2]) == nil {
		return []string{args[0], args[2]}, nil // to be refused as any unknown command is
	}
	if len(args) < 2 || app.Command(args[1]) == nil {
		return args, nil
	}
	command := app.Command(args[1])
	flags, others := slices.Clone(args[:2]), []string{"--"}
	var spilled spill
	for rest := args[2:]; len(rest) > 0; {
		arg, taken := rest[0], 1
		switch {
		case arg == "--":
			others, taken = append(others, rest[1:]...), len(rest)
		case !isFlag(arg):
			others = append(others, arg)
		case arg == "-h" || arg == "--help" || arg == "-help":
			return []string{args[0], "help", args[1]}, nil
		default:
			var err error
			if taken, err = flagLength(command, rest); err != nil {
				return nil, err
			}
			flags = append(flags, rest[:taken]...)
			if taken < len(rest) && !isFlag(rest[taken]) && takesFiles(command, arg) {
				spilled = spill{arg, rest[taken]}
			}
		}
		rest = rest[taken:]
	}
	if spilled != (spill{}) && len(others) > 2 {
		flag, _, _ := strings.Cut(spilled.flag, "=")
		return nil, fmt.Errorf("%s takes one file, so %s would be an input: repeat the flag for each file, and name the inputs before it", flag, spilled.file)
	}
	return append(flags, others...), nil
}

// A spill is a file straight after the value of a flag that may be repeated.
// Unless it is the only input, it may be the rest of a pattern such as train-*.csv.
type spill struct{ flag, file string }

// takesFiles reports whether arg is a flag that may be repeated for several files.
func takesFiles(command *cli.Command, arg string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		f, ok := flag.(*cli.StringSliceFlag)
		return ok && f.TakesFile && f.Name == name
	})
}

// isFlag tells a flag from "-" and from a puzzle whose blanks are dashes.
func isFlag(arg string) bool {
	_, notPuzzle := solver.ParseGrid(arg)
	return strings.HasPrefix(arg, "-") && arg != "-" && notPuzzle != nil
}

// flagLength returns how many of args belong to the flag that starts them.
func flagLength(command *cli.Command, args []string) (int, error) {
	written, value, hasValue := strings.Cut(args[0], "=")
	name := strings.TrimLeft(written, "-")
	var known []string
	for _, flag := range command.Flags {
		if !slices.Contains(flag.Names(), name) {
			known = append(known, flag.Names()[0])
			continue
		}
		if f, ok := flag.(cli.DocGenerationFlag); value != "" || ok && !f.TakesValue() {
			return 1, nil
		}
		// An empty value, as from an unset shell variable, would pass for no flag at all.
		if hasValue || len(args) < 2 || args[1] == "" || strings.HasPrefix(args[1], "--") && isFlag(args[1]) {
			return 0, fmt.Errorf("%s needs a value", written)
		}
		return 2, nil
	}
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return 0, fmt.Errorf("%s has no flag %s: did you mean --%s?", command.Name, written, nearest)
	}
	return 0, fmt.Errorf("%s has no flag %s (see gridmill %[1]s --help)", command.Name, written)
}
