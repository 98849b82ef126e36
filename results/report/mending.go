package report

import (
	"path/filepath"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
)

// A mending is a command that copies an input without some kinds of finding.
type mending struct {
	purpose string
	word    string // in the name of the folder
	command string
	flags   []string
	kinds   []findings.Kind
	drops   int64 // the most records that it leaves out, of all the inputs
}

// A fate is what a mending does to a source.
type fate int

const (
	untouched fate = iota
	mended
	emptied // and so left out, since an empty file cannot be checked
	mayBeEmptied
)

// fateOf works from the findings that the summary holds, which are only the first of
// each kind. The others may be in any source.
func (a *adviser) fateOf(s source, m mending) fate {
	lines := map[place]bool{}
	unseen := max(m.drops, a.count(m.kinds...))
	for _, f := range a.Findings {
		if !slices.Contains(m.kinds, f.Kind) {
			continue
		}
		unseen--
		if slices.Contains(s.names, f.File) {
			lines[place{f.File, f.Line}] = true
		}
	}
	faulty := int64(len(lines))
	switch {
	case faulty+unseen == 0 || s.records == 0 && faulty == 0:
		return untouched
	case m.drops == 0 || faulty+unseen < s.records:
		return mended
	case faulty >= s.records:
		return emptied
	}
	return mayBeEmptied
}

type place struct {
	file string
	line int64
}

// mend returns the step of a mending, or none if that might leave nothing. Each input
// gets a copy of its own, so that a training set and a test set stay apart. They become
// one file only if they are very many, or a copy might be empty.
func (a *adviser) mend(m mending) []nextStep {
	if m.drops > 0 && a.pairsRows() {
		return nil
	}
	sources, purpose := a.sources, m.purpose
	atRisk := func(s source) bool { return a.fateOf(s, m) == mayBeEmptied }
	if len(sources) > maxNamed || slices.ContainsFunc(sources, atRisk) {
		all, ok := together(sources, a.line)
		if !ok || atRisk(all) {
			return nil
		}
		sources = []source{all}
	}

	s, check := newScript(m.word, &a.Run), a.line
	check.files = nil
	for _, source := range sources {
		switch a.fateOf(source, m) {
		case untouched:
			check.files = append(check.files, source.paths...)
		case mended:
			check.files = append(check.files, s.addMending(m, source, check.files))
			if len(source.names) > 1 {
				purpose += "; " + human.Plural(len(source.names), "file") + " become one"
			}
			if source.converted {
				check = check.without("input-format")
			}
		case emptied, mayBeEmptied:
			purpose += "; nothing is left of " + filepath.Base(source.paths[0])
		}
	}
	switch {
	case check.files == nil:
		return nil
	case s.repeat(check):
		return s.steps(purpose + ". Then check again")
	}
	return s.steps(purpose + ". Then run your check on the new files")
}

// addMending adds the command that mends a source, and returns the path of the copy.
// Earlier holds the files that stand before it in the next check.
func (s *script) addMending(m mending, from source, earlier []string) string {
	path := s.output(from.copyName)
	flags := slices.Concat(from.flags, m.flags, []string{"-o", path})
	switch m.command {
	case "repair":
		flags = append(flags, "--changes", s.output("changes.csv"))
	case "dedup":
		for _, file := range earlier {
			flags = append(flags, "--against="+file)
		}
	}
	s.add(m.command, from.paths, flags)
	return path
}
