package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// maxNamed is the most files that a command spells out.
const maxNamed = 20

// A source is what a command reads at once: a file, an archive, or all of a run's inputs.
type source struct {
	paths, flags []string // the arguments that read it as the run did
	names        []string // of the inputs in it
	layout       string
	records      int64
	// copyName suits a copy of it, which is converted if it cannot keep the layout.
	copyName  string
	converted bool
}

// sourcesOf returns a source for each file on the disk.
func sourcesOf(inputs []results.Input) (sources []source) {
	for _, in := range inputs {
		s := sourceOf(in)
		last := len(sources) - 1
		if last >= 0 && sources[last].paths[0] == s.paths[0] {
			sources[last].absorb(s)
		} else {
			sources = append(sources, s)
		}
	}
	return sources
}

func sourceOf(in results.Input) source {
	path := cmp.Or(in.Origin.Within, in.Name)
	s := source{
		paths: []string{asArgument(path)}, flags: flagsOf(in.Origin), names: []string{in.Name},
		layout: in.Layout, records: in.Records, copyName: filepath.Base(in.Name),
	}
	// These are read, but not written.
	for _, packing := range []string{".bz2", ".xz"} {
		s.copyName = strings.TrimSuffix(s.copyName, packing)
	}
	switch {
	case path == "stdin" || path == "argument" || files.IsDescriptor(path):
		s.paths, s.copyName = []string{"-"}, "puzzles"
	case strings.Contains(strings.ToLower(in.Name), ".xlsx"):
		s.convert()
	case !isWritable(s.copyName): // such as XML, whose records are copied as plain text
		s.copyName += ".txt"
	}
	return s
}

// isWritable reports whether records can be written to a file of that name.
func isWritable(name string) bool {
	return slices.ContainsFunc(output.RowFormats(), func(format string) bool {
		return output.Lookup(format).Fits(name)
	})
}

// absorb makes s stand for the inputs of other too.
func (s *source) absorb(other source) {
	s.names = append(s.names, other.names...)
	s.records += other.records
	s.copyName = "all" + filepath.Ext(s.copyName)
	if s.layout != other.layout || filepath.Ext(s.copyName) != filepath.Ext(other.copyName) {
		s.convert()
	}
}

func (s *source) convert() {
	stem, _, _ := strings.Cut(s.copyName, ".")
	s.copyName, s.converted = stem+".csv", true
}

// together returns some sources as one, if one command can read them all.
func together(sources []source, line commandLine) (all source, ok bool) {
	if len(sources) == 0 {
		return all, false
	}
	all = sources[0]
	all.paths, all.names = slices.Clone(all.paths), slices.Clone(all.names)
	for _, s := range sources[1:] {
		if !slices.Equal(s.flags, all.flags) {
			return all, false
		}
		all.absorb(s)
		all.paths = append(all.paths, s.paths...)
	}
	if len(all.paths) > maxNamed && line.files != nil {
		all.paths = line.files // perhaps a folder
	}
	return all, len(all.paths) <= maxNamed
}

// asArgument spells a path so that a command takes it for one. A pipe is "-".
func asArgument(path string) string {
	_, notPuzzle := solver.ParseGrid(path)
	switch {
	case path == "-" || files.IsDescriptor(path):
		return "-"
	case notPuzzle != nil && strings.IndexAny(path, "-#=") == 0: // a flag, a comment, or to zsh a program
		return "./" + path
	}
	return path
}

func flagsOf(o results.Origin) (flags []string) {
	add := func(flag, value string) {
		if value != "" {
			flags = append(flags, flag+"="+value)
		}
	}
	add("--input-format", o.Format)
	add("--puzzle-column", o.PuzzleColumn)
	add("--solution-column", o.SolutionColumn)
	add("--box", o.Box)
	add("--symbols", o.Symbols)
	if o.CellOffset != nil {
		add("--cell-offset", fmt.Sprint(*o.CellOffset))
	}
	return flags
}
