package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/output"
)

// sideFiles are the outputs that a command writes beside its data, such as
// --summary, by the names of their flags.
type sideFiles map[string]*outfile.File

// openSideFiles opens those that were asked for before the work starts, so that a
// bad path costs nothing.
func openSideFiles(c *cli.Context) (sideFiles, error) {
	files := sideFiles{}
	for _, side := range []struct{ flag, what, format string }{
		{"summary", "a summary", "json"}, {"junit", "a JUnit report", "xml"}, {"report", "a report", "html"},
	} {
		path := c.String(side.flag)
		if path == "" {
			continue
		}
		_, err := output.Choose(side.what, "", path, side.format)
		if err == nil {
			err = files.create(c, side.flag)
		}
		if err != nil {
			files.discard()
			return nil, err
		}
	}
	return files, nil
}

// create opens the file that a flag names.
func (files sideFiles) create(c *cli.Context, flag string) error {
	file, err := outfile.Create(c.Context, c.String(flag), c.App.Writer)
	if err == nil {
		files[flag] = file
	}
	return err
}

// write fills and commits the flag's file, if the flag was given.
func (files sideFiles) write(flag string, content func(io.Writer) error) error {
	if file := files[flag]; file != nil {
		return file.Fill(content)
	}
	return nil
}

// discard removes the files that were not written.
func (files sideFiles) discard() {
	for _, file := range files {
		file.Discard()
	}
}
