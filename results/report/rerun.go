package report

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/results"
)

// A commandLine is that of the run that a page is about. Its command is "" if the
// summary does not have it. Then no page repeats the run, since it would leave out
// rules, and pass what the run did not.
type commandLine struct {
	command string
	flags   []string // each as --name=value
	files   []string
}

func commandLineOf(run *results.Summary) commandLine {
	end := slices.Index(run.Arguments, "--")
	if end < 1 {
		return commandLine{}
	}
	c := commandLine{command: run.Arguments[0]}
	for _, flag := range run.Arguments[1:end] {
		name, value, _ := strings.Cut(flag, "=")
		if (name == "--baseline" || name == "--predictions-file") && files.IsDescriptor(value) {
			flag = name + "=-"
		}
		c.flags = append(c.flags, flag)
	}
	for _, file := range run.Arguments[end+1:] {
		c.files = append(c.files, asArgument(file))
	}
	if c.files == nil {
		c.files = []string{"-"}
	}
	return c
}

func nameOf(flag string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
	return name
}

// only returns the flags that have one of some names.
func (c commandLine) only(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(c.flags), func(flag string) bool {
		return !slices.Contains(names, nameOf(flag))
	})
}

// value returns that of a flag, or "".
func (c commandLine) value(name string) (value string) {
	for _, flag := range c.only(name) {
		_, value, _ = strings.Cut(flag, "=")
	}
	return value
}

func (c commandLine) without(names ...string) commandLine {
	c.flags = slices.DeleteFunc(slices.Clone(c.flags), func(flag string) bool {
		return slices.Contains(names, nameOf(flag))
	})
	return c
}

func (c commandLine) with(name, value string) commandLine {
	c = c.without(name)
	c.flags = append(c.flags, "--"+name+"="+value)
	return c
}

// repeat adds a command line to the script, with its outputs moved to the script's
// folder and a page among them. It reports whether it could.
func (s *script) repeat(c commandLine) bool {
	if c.command == "" || len(c.files) > maxNamed {
		return false
	}
	if c.value("report") == "" {
		c = c.with("report", "report.html")
	}
	if c.command != "check" && c.value("output") == "" {
		c = c.with("output", "rows."+cmp.Or(c.value("format"), "csv"))
	}
	for _, name := range []string{"output", "grades", "summary", "junit", "report"} {
		if path := c.value(name); path != "" && path != "-" && path != "/dev/null" {
			c = c.with(name, s.output(filepath.Base(path)))
		}
	}
	s.add(c.command, c.files, c.without("resume").flags)
	return true
}

// searchLonger returns the step that repeats a run with a far larger budget.
func searchLonger(run *results.Summary) []nextStep {
	const factor, least = 100, 100_000_000
	c := commandLineOf(run)
	budget, _ := strconv.ParseInt(c.value("max-guesses"), 0, 64) // or 0 for the default
	if budget > math.MaxInt64/factor {
		return nil
	}
	s := newScript("longer", run)
	s.repeat(c.with("max-guesses", fmt.Sprint(max(factor*budget, least))))
	return s.steps("Search for longer")
}
