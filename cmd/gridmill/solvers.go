package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/solver/registry"
)

func solversCommand() *cli.Command {
	return &cli.Command{
		Name:  "solvers",
		Usage: "list the solvers",
		Description: `Any of these names can be given to --solver.

Example:
   gridmill solvers`,
		Action: listSolvers,
	}
}

func listSolvers(c *cli.Context) error {
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	for _, v := range registry.All() {
		note := ""
		if v.Name == registry.Default {
			note = fmt.Sprintf(" (default; %s kernel)", v.Kernel)
		}
		fmt.Fprintf(table, "%s\t%s%s\n", v.Name, v.Description, note)
	}
	return table.Flush()
}

func solverNames() (names []string) {
	for _, v := range registry.All() {
		names = append(names, v.Name)
	}
	return names
}
