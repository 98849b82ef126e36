package main

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/solver"
)

func save(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// mock returns a comparison on tiny files, with a script for tdoku.
func mock(t *testing.T, tdokuSays string) (*comparison, *strings.Builder) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for tdoku is a shell script")
	}
	dir, out := t.TempDir(), new(strings.Builder)
	for _, corpus := range corpora {
		puzzle := samples.Puzzles()[0]
		if corpus.status == solver.Multiple {
			clear(puzzle[:27])
		}
		save(t, filepath.Join(dir, corpus.file), puzzle.String()+"\n")
	}
	tdoku := save(t, filepath.Join(dir, "tdoku"), "#!/bin/sh\necho '"+tdokuSays+"'\n")
	return &comparison{corpus: dir, tdoku: tdoku, chart: filepath.Join(dir, "speed.svg"), turns: 1, out: out, progress: io.Discard}, out
}

const tdokuLine = "Clang,14.0.6, -O3,puzzles.txt,tdoku,221679.05,4.511026,47.23,1.12"

func TestSolversTableAndChart(t *testing.T) {
	c, out := mock(t, tdokuLine)
	if err := c.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, corpus := range corpora {
		if want := "| " + corpus.file + " | 4.51 | "; !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
	if _, err := os.Stat(c.chart); err != nil {
		t.Error(err)
	}
}

func TestNoFigureFromABadRun(t *testing.T) {
	c, _ := mock(t, "Error during benchmark")
	if err := c.run(t.Context()); err == nil || !strings.Contains(err.Error(), "no time in tdoku's output") {
		t.Errorf("tdoku failed, and run returned %v", err)
	}
	c, _ = mock(t, tdokuLine)
	save(t, filepath.Join(c.corpus, "kaggle.csv"), solver.Grid{}.String()+"\n")
	if err := c.run(t.Context()); err == nil || !strings.Contains(err.Error(), "is multiple, want unique") {
		t.Errorf("a status was wrong, and run returned %v", err)
	}
}

func TestBarsAreToScale(t *testing.T) {
	var svg struct {
		Boxes []struct {
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(chart([]bar{{"a", 10, 5}, {"b", 2, 1}}, "avx2"), &svg); err != nil {
		t.Fatal(err)
	}
	var got []float64
	for _, box := range svg.Boxes[2:] { // after the legend
		got = append(got, box.Width)
	}
	if want := []float64{longest, longest / 2, longest / 5, longest / 10}; !slices.Equal(got, want) {
		t.Errorf("widths %v, want %v", got, want)
	}
}

func TestRaceTakesTurnsAndMedians(t *testing.T) {
	times := []float64{9, 20, 1, 30, 2, 10}
	next := func() (seconds float64, _ error) {
		seconds, times = times[0], times[1:]
		return seconds, nil
	}
	c := comparison{turns: 3, progress: io.Discard}
	if got, err := c.race("", next, next); err != nil || !slices.Equal(got, []timing{{2, 1}, {20, 10}}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAgree(t *testing.T) {
	dir := t.TempDir()
	ours := save(t, filepath.Join(dir, "ours"), "line,puzzle,solution,status\n1,1.,12,unique\n2,.4,34,unique\n")
	for theirs, want := range map[string]bool{
		"1.,12\n.4,34\n":        true,
		"1.,12\n.4,44\n":        false,
		"1.,12\n":               false,
		"1.,12\n.4,34\n5.,56\n": false,
	} {
		if err := agree(save(t, filepath.Join(dir, "theirs"), theirs), ours); (err == nil) != want {
			t.Errorf("%q: %v", theirs, err)
		}
	}
}
