package main

import (
	"cmp"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/outfile"
)

// sideFiles are the outputs that a command writes beside its data, such as
// --summary, by the names of their flags.
type sideFiles map[string]*outfile.File

// openSideFiles opens the outputs that the flags name, before the work starts, so
// that a bad path costs nothing. It refuses any output, -o among them, that is
// also another or an input: an argument, or one of moreInputs.
func openSideFiles(c *cli.Context, moreInputs []string, flags ...string) (sideFiles, error) {
	inputs := c.Args().Slice()
	if len(inputs) == 0 {
		inputs = []string{"-"}
	}
	outputs := []string{cmp.Or(c.String("output"), "-")}
	for _, flag := range flags {
		outputs = append(outputs, c.String(flag))
	}
	if err := outfile.Distinct(slices.Concat(inputs, moreInputs), outputs, c.App.Reader, c.App.Writer); err != nil {
		return nil, err
	}
	files := sideFiles{}
	for _, flag := range flags {
		if c.String(flag) == "" {
			continue
		}
		file, err := outfile.Create(c.Context, c.String(flag), c.App.Writer)
		if err != nil {
			files.discard()
			return nil, err
		}
		files[flag] = file
	}
	return files, nil
}

// write fills and commits the flag's file, if the flag was given.
func (files sideFiles) write(flag string, content func(io.Writer) error) error {
	file := files[flag]
	if file == nil {
		return nil
	}
	if err := content(file); err != nil {
		return err
	}
	return file.Commit()
}

// discard removes the files that were not written.
func (files sideFiles) discard() {
	for _, file := range files {
		file.Discard()
	}
}
