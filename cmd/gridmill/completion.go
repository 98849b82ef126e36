package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/solver/registry"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a completion script for bash, zsh or fish",
		ArgsUsage: "SHELL",
		Description: `Add the line for your shell to its start-up file.

Examples:
   eval "$(gridmill completion bash)"
   eval "$(gridmill completion zsh)"     # after compinit
   gridmill completion fish | source`,
		Action: completion,
	}
}

func completion(c *cli.Context) (err error) {
	var script string
	switch shell := c.Args().First(); shell {
	case "bash":
		script = bashCompletion(c.App)
	case "zsh":
		script = "#compdef gridmill\nautoload -U +X bashcompinit && bashcompinit\n" + bashCompletion(c.App)
	case "fish":
		script, err = c.App.ToFishCompletion()
		// The library rules out file names everywhere, and most commands take them.
		script += "complete -c gridmill -n 'not __fish_gridmill_no_subcommand' -F\n"
	default:
		err = suggest.Unknown("shell", shell, []string{"bash", "zsh", "fish"})
	}
	if err == nil {
		_, err = io.WriteString(c.App.Writer, script)
	}
	return err
}

// bashCompletion lists every word in the script itself. The library's way is to
// run the half-typed command with one more flag, which a slip turns into a real run.
func bashCompletion(app *cli.App) string {
	var solvers, names []string
	for _, v := range registry.All() {
		solvers = append(solvers, v.Name)
	}
	var cases strings.Builder
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
		var flags []string
		for _, flag := range command.VisibleFlags() {
			flags = append(flags, "--"+flag.Names()[0])
		}
		fmt.Fprintf(&cases, "\t\t%s) choices=%q ;;\n", command.Name, strings.Join(flags, " "))
	}
	return fmt.Sprintf(`_gridmill() {
	local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} choices=
	if ((COMP_CWORD == 1)); then
		choices=%q
	elif [[ $before == --solver || $before == --solvers || $before == --cross-check ]]; then
		choices=%q
	elif [[ $word == -* ]]; then
		case ${COMP_WORDS[1]} in
%s		esac
	fi
	COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _gridmill gridmill
`, strings.Join(names, " "), strings.Join(solvers, " "), &cases)
}
