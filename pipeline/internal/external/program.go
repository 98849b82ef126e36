// Package external runs a solver that is another program, and verifies what it
// prints. docs/benchmarking.md says what such a program must do.
package external

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

// DefaultTimeout is the time that a program gets for a puzzle, unless the user says otherwise.
const DefaultTimeout = time.Minute

// A Program is a command that solves puzzles. It may run several times at once.
type Program struct {
	words                 []string
	readsFile, writesFile bool // or else standard input and output
}

var shellOperators = []string{"|", "||", "&&", "<", ">", ">>", "2>", "2>&1", "<{in}", ">{out}"}

// New splits a command into words as a POSIX shell would, and refuses one that
// could not even start. If path is set, it is run in place of the first word.
func New(command, path string) (*Program, error) {
	words, err := shellquote.Split(command)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot split the command into words: %w", err)
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	isOperator := func(word string) bool { return slices.Contains(shellOperators, word) }
	if i := slices.IndexFunc(words, isOperator); i >= 0 {
		return nil, fmt.Errorf("%q needs a shell, and the command runs without one "+
			"(leave out {in} or {out} to use standard input or output)", words[i])
	}
	words[0] = cmp.Or(path, words[0])
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", words[0], cmp.Or(errors.Unwrap(err), err))
	}
	return &Program{words, strings.Contains(command, "{in}"), strings.Contains(command, "{out}")}, nil
}

// command returns the process to start. The paths go in after the splitting, so
// each stays within its word whatever it holds.
func (p *Program) command(in, out string) *exec.Cmd {
	paths := strings.NewReplacer("{in}", in, "{out}", out)
	var args []string
	for _, word := range p.words[1:] {
		args = append(args, paths.Replace(word))
	}
	return exec.Command(p.words[0], args...)
}
