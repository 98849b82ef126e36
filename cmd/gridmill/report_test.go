package main

import (
	"bytes"
	"html"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/results"
	found "github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/report"
)

// The commands that a page suggests are real ones, whatever the file is called.
func TestSuggestedCommandsRun(t *testing.T) {
	const name = `-it's $(a) "file".txt`
	t.Chdir(t.TempDir())
	puzzle := samples.Puzzles()[0]
	noError(t, os.WriteFile(name, []byte(puzzle.String()+"\n"), 0o600))

	s := &found.Summary{Run: results.Summary{Inputs: []results.Input{{Name: name}}}}
	s.External = found.External{Name: "mine", Command: "gridmill solve -q --no-header --columns solution"}
	for kind := range strings.FieldsSeq("malformed invalid unsolvable multiple undecided wrong-solution wrong-count changed not-minimal disagreement crash hang") {
		s.Add(&found.Finding{File: name, Line: 1, Kind: found.Kind(kind), Puzzle: &puzzle})
	}
	var page bytes.Buffer
	noError(t, report.CheckHTML(&page, s))

	commands := map[string]bool{}
	for _, m := range regexp.MustCompile(`<code>(gridmill [^<]*)</code><button`).FindAllStringSubmatch(page.String(), -1) {
		commands[html.UnescapeString(m[1])] = true
	}
	if delete(commands, s.External.Command); len(commands) < 10 {
		t.Errorf("the page suggests only %v", commands)
	}
	for command := range commands {
		args, err := shellquote.Split(command)
		noError(t, err)
		var said strings.Builder
		if code := run(t.Context(), args, nil, io.Discard, &said); code != exitDone {
			t.Errorf("%s: exit code %d: %s", command, code, &said)
		}
	}
}
