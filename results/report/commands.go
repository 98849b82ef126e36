package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/results"
)

// A nextStep is a command that a page suggests. Before it is filled in, FILE,
// PUZZLE and EXTERNAL stand for those of a finding, FILES for all of the run's
// inputs, and a word that ends in .csv is a new file.
type nextStep struct{ Purpose, Command string }

// A subject is what some next steps are about. What is not known is empty.
type subject struct {
	inputs                 []results.Input
	file, puzzle, external string
}

// maxNamed is the most inputs that a command spells out.
const maxNamed = 20

// fillIn returns the steps as they can be pasted into a shell. It leaves out
// those that cannot.
func (s subject) fillIn(steps []nextStep) (filled []nextStep) {
	for _, step := range steps {
		if step, ok := s.fill(step); ok {
			filled = append(filled, step)
		}
	}
	return filled
}

func (s subject) fill(step nextStep) (_ nextStep, ok bool) {
	var words []string
	for word := range strings.FieldsSeq(step.Command) {
		switch {
		case word == "PUZZLE" && s.puzzle == "" || word == "EXTERNAL" && s.external == "":
			return step, false
		case word == "PUZZLE":
			word = s.puzzle
		case word == "EXTERNAL":
			word = shellquote.Join(s.external)
		case word == "FILE" || word == "FILES":
			inputs := s.inputs
			if i := slices.IndexFunc(inputs, func(in results.Input) bool { return in.Name == s.file }); i >= 0 && word == "FILE" {
				inputs = inputs[i : i+1]
			}
			paths := pathsOf(inputs)
			differs := func(in results.Input) bool { return !slices.Equal(flagsOf(in.Origin), flagsOf(inputs[0].Origin)) }
			if len(paths) == 0 || len(paths) > maxNamed || slices.ContainsFunc(inputs, differs) {
				return step, false
			}
			if slices.Contains(paths, "-") {
				step.Purpose += ", with the same puzzles on standard input"
			}
			word = shellquote.Join(append(paths, flagsOf(inputs[0].Origin)...)...)
		case strings.HasSuffix(word, ".csv"):
			word = s.newName(word)
		}
		words = append(words, word)
	}
	return nextStep{step.Purpose, strings.Join(words, " ")}, true
}

// pathsOf returns the arguments that stand for some inputs: "-" for those that
// were no file.
func pathsOf(inputs []results.Input) (paths []string) {
	for _, in := range inputs {
		path := cmp.Or(in.Origin.Within, in.Name)
		switch {
		case path == "stdin" || path == "argument" || path == "/dev/stdin" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/"):
			path = "-"
		case strings.IndexAny(path, "-#=") == 0: // a flag, a comment, or to zsh a program
			path = "./" + path
		}
		if len(paths) <= maxNamed && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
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
	if o.CellOffset != nil {
		add("--cell-offset", fmt.Sprint(*o.CellOffset))
	}
	return flags
}

// newName numbers the name of an output for as long as an input has it.
func (s subject) newName(name string) string {
	stem := strings.TrimSuffix(name, ".csv")
	for n := 2; slices.ContainsFunc(s.inputs, func(in results.Input) bool { return filepath.Base(in.Name) == name }); n++ {
		name = fmt.Sprintf("%s-%d.csv", stem, n)
	}
	return name
}
