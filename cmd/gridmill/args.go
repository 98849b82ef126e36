package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/advice"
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
			others = append(others, rest[1:]...)
			taken = len(rest)
		case !isFlag(arg):
			others = append(others, arg)
		case arg == "-h" || arg == "--help" || arg == "-help":
			return []string{args[0], "help", args[1]}, nil
		default:
			flag, length, err := readFlag(command, rest)
			if err != nil {
				return nil, err
			}
			flags = append(flags, flag)
			taken = length
			if taken < len(rest) && !isFlag(rest[taken]) && takesFiles(command, arg) {
				spilled = spill{arg, rest[taken]}
			}
		}
		rest = rest[taken:]
	}
	if spilled != (spill{}) && len(others) > 2 {
		flag, _, _ := strings.Cut(spilled.flag, "=")
		return nil, fmt.Errorf("%s takes one file, so %s would be an input: "+
			"repeat the flag for each file, and name the inputs before it", flag, spilled.file)
	}
	return append(flags, others...), nil
}

// A spill is a file straight after the value of a flag that may be repeated.
// Unless it is the only input, it may be the rest of a pattern such as train-*.csv.
type spill struct{ flag, file string }

// takesFiles reports whether arg is a flag that may be repeated for several files.
func takesFiles(command *cli.Command, arg string) bool {
	flag, ok := findFlag(command, arg).(*cli.StringSliceFlag)
	return ok && flag.TakesFile
}

// isFlag tells a flag from "-" and from a puzzle whose blanks are dashes.
func isFlag(arg string) bool {
	_, notPuzzle := solver.ParseGrid(arg)
	return strings.HasPrefix(arg, "-") && arg != "-" && notPuzzle != nil
}

// findFlag returns the command's flag that arg names, or nil.
func findFlag(command *cli.Command, arg string) cli.Flag {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	for _, flag := range command.Flags {
		if isFlag(arg) && slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

// readFlag returns the flag that starts args as "--name=value", under its first
// name, and how many of args it takes.
func readFlag(command *cli.Command, args []string) (_ string, length int, err error) {
	written, value, hasValue := strings.Cut(args[0], "=")
	flag, length := findFlag(command, written), 1
	if flag == nil {
		return "", 0, unknownFlag(command, written)
	}
	_, isSwitch := flag.(*cli.BoolFlag)
	if isSwitch && !hasValue {
		value = "true"
	} else if !hasValue && len(args) > 1 && mayBeValue(command, args[1]) {
		value, length = args[1], 2
	}
	// An empty value, as from an unset shell variable, would pass for no flag at all.
	if value == "" {
		return "", 0, fmt.Errorf("%s needs a value", written)
	}
	if _, err := strconv.ParseBool(value); isSwitch && err != nil {
		return "", 0, fmt.Errorf("%s is a switch, and takes no value", written)
	}
	return "--" + flag.Names()[0] + "=" + value, length, nil
}

// mayBeValue takes "-5" for a value, but neither a flag nor a misspelt one.
func mayBeValue(command *cli.Command, arg string) bool {
	isLongFlag := strings.HasPrefix(arg, "--") && isFlag(arg)
	return !isLongFlag && findFlag(command, arg) == nil
}

func unknownFlag(command *cli.Command, written string) error {
	var known []string
	for _, flag := range command.Flags {
		known = append(known, flag.Names()[0])
	}
	if nearest := advice.Nearest(strings.TrimLeft(written, "-"), known); nearest != "" {
		return fmt.Errorf("%s has no flag %s: did you mean --%s?", command.Name, written, nearest)
	}
	return fmt.Errorf("%s has no flag %s (see gridmill %[1]s --help)", command.Name, written)
}
