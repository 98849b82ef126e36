package bench

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// An External is a solver that is another program. It gets a file of
// 81-character lines with "." for a blank. The solutions in its output are the
// runs of exactly 81 digits with no zero, in the order of the puzzles.
type External struct {
	Name string
	// Command is split into words as a POSIX shell would, and run without one.
	// In any word, {in} and {out} stand for the paths of the input and the
	// output; without them, it gets standard input and standard output.
	Command string
	// Program, if set, is run in place of the command's first word.
	Program string
}

var shellOperators = []string{"|", "||", "&&", "<", ">", ">>", "2>", "2>&1", "<{in}", ">{out}"}

// check refuses an external that could not even start.
func (e *External) check() error {
	words, err := e.words()
	if err == nil {
		_, err = exec.LookPath(words[0])
	}
	if execErr, ok := errors.AsType[*exec.Error](err); ok {
		err = fmt.Errorf("cannot run %s: %w", execErr.Name, execErr.Err)
	}
	if err != nil {
		return fmt.Errorf("--external %s: %w", e.Name, err)
	}
	return nil
}

func (e *External) words() ([]string, error) {
	words, err := shellquote.Split(e.Command)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot split the command into words: %w", err)
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	if i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(shellOperators, word) }); i >= 0 {
		return nil, fmt.Errorf("%q needs a shell, and the command runs without one (leave out {in} or {out} to use standard input or output)", words[i])
	}
	words[0] = cmp.Or(e.Program, words[0])
	return words, nil
}

// command returns the program to run. The paths go in after the splitting, so
// each stays within its word whatever it holds.
func (e *External) command(in, out string) (*exec.Cmd, error) {
	words, err := e.words()
	if err != nil {
		return nil, err
	}
	paths := strings.NewReplacer("{in}", in, "{out}", out)
	for i := 1; i < len(words); i++ {
		words[i] = paths.Replace(words[i])
	}
	return exec.Command(words[0], words[1:]...), nil
}
