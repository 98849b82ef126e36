package report

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results"
)

// A nextStep is something to paste into a shell, and what it is for.
type nextStep struct{ Purpose, Command string }

// A script is the commands of a next step, as they are put together.
//
// A page cannot know which files exist when it is read. So a script writes only into
// a folder that it makes itself, and does nothing if that is there already:
//
//	mkdir unique-3fa9c1 && {
//	  gridmill select a.csv '--where=gridmill.status = unique' -o unique-3fa9c1/a.csv
//	  gridmill check unique-3fa9c1/a.csv --report=unique-3fa9c1/report.html
//	}
//
// A command in the braces may exit with 1, which must not stop the next.
type script struct {
	folder   string
	names    []string   // of the files in the folder, in lower case
	commands [][]string // the arguments of gridmill
}

// newScript names the folder by a word and by the run, so that the pages of two runs
// use two folders.
func newScript(word string, run *results.Summary) *script {
	digest := fnv.New32a()
	fmt.Fprint(digest, int64(run.Wall), run.Records, title(run.Inputs))
	return &script{folder: fmt.Sprintf("%s-%06x", word, digest.Sum32()>>8)}
}

// output returns the path of a new file. A name that is taken gains a number.
func (s *script) output(name string) string {
	free := name
	for n := 2; slices.Contains(s.names, strings.ToLower(free)); n++ {
		free = fmt.Sprint(n, "-", name)
	}
	s.names = append(s.names, strings.ToLower(free)) // some file systems ignore case
	return s.folder + "/" + free
}

// add appends a command of gridmill. Its other arguments come in groups.
func (s *script) add(command string, groups ...[]string) {
	s.commands = append(s.commands, append([]string{command}, slices.Concat(groups...)...))
}

// pipes returns how many of the commands read standard input.
func (s *script) pipes() (n int) {
	for _, words := range s.commands {
		if slices.ContainsFunc(words, readsPipe) {
			n++
		}
	}
	return n
}

func readsPipe(word string) bool {
	return slices.Contains([]string{"-", "--against=-", "--baseline=-", "--predictions-file=-"}, word)
}

// steps returns the script as one step, or as none if it cannot be pasted: a pipe
// can be read only once, and a terminal would obey a control character.
func (s *script) steps(purpose string) []nextStep {
	var lines []string
	for _, words := range s.commands {
		line := "gridmill " + shellquote.Join(words...)
		if safetext.Terminal(line) != line {
			return nil
		}
		lines = append(lines, line)
	}
	switch {
	case len(lines) == 0 || s.pipes() > 1:
		return nil
	case s.pipes() == 1:
		purpose += ". Pipe the same input into the command that has a -"
	}
	command := strings.Join(lines, "\n  ")
	if len(s.names) > 0 {
		command = fmt.Sprintf("mkdir %s && {\n  %s\n}", s.folder, command)
	}
	return []nextStep{{purpose, command}}
}

// oneCommand returns the step of a command that writes no file.
func oneCommand(purpose, command string, groups ...[]string) []nextStep {
	var s script
	s.add(command, groups...)
	return s.steps(purpose)
}
