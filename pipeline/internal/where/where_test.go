package where

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
)

var (
	inputs = map[string]string{
		"rating": "50", "half": " 0.5", "missing": "", "nan": "NaN", "name": "Ann Lee", "id": "9007199254740993", "odd name": "7",
		"flag": "True", "unique": "x", "copy": "50.0", "below": "-3", "german": "11,9",
	}
	computed = map[string]string{"clues": "24", "status": "unique", "se_rating": "7.2", "level": "diabolical", "minimal": "true"}
)

func find(name string) (*run.Field, error) {
	if _, ok := inputs[name]; ok {
		return &run.Field{Field: output.Field{Name: name}}, nil
	}
	if c := column.Lookup(name); c != nil {
		return &run.Field{Field: output.Field{Name: name, Computed: c}}, nil
	}
	return nil, &run.UnknownColumn{Name: name, Known: []string{"rating", "clues"}}
}

// test returns the outcome of a condition, and the columns that it asked for.
func test(text string) (holds bool, asked []string, err error) {
	c, err := Parse(text, find)
	if err == nil {
		holds, err = c.Holds((*source)(&asked), new(run.Record))
	}
	return holds, asked, err
}

// A source lists the columns that it is asked for.
type source []string

func (s *source) Against(_ *run.Record, f *run.Field, _ *run.Comparand) ([]byte, error) {
	*s = append(*s, f.Name)
	return []byte(inputs[f.Name] + computed[f.Name]), nil
}

func TestConditions(t *testing.T) {
	for text, want := range map[string]bool{
		"clues <= 24 and (rating >= 50 or status != unique)": true,
		"clues<24": false, "clues==24": true, "25 > clues": true, "24 <> clues": false,
		"rating > 9": true, "rating = 5e1": true, "rating = '50.0'": false, "rating = copy": true, "half < rating": true,
		"below < -2.5": true, "half = .5": true,
		"id = 9007199254740992": false, "id > 9007199254740992": true, "id = 09007199254740993": true,
		"missing < 5": false, "missing >= 5": false, "missing != 5": true, "missing = ''": true, "nan > 1": false, "missing < rating": false,
		`name = "Ann Lee"`: true, "name = ann": false, "name < 'B'": true, "name = 5": false, "`odd name` = 7": true,
		"flag": true, "not flag": false, "flag = true": true, "missing or flag": true,
		"minimal": true, "minimal = False": false, "minimal = flag": true, "rating > se_rating": true, "half >= clues": false,
		"status = unique": true, "level != hard": true, "se_rating != ''": true,
		"clues = 1 and clues = 2 or clues = 24": true, "NOT clues = 1 && clues = 2": false, "!(clues = 1 || clues = 2)": true,
	} {
		if got, _, err := test(text); got != want || err != nil {
			t.Errorf("%s: got %t, %v", text, got, err)
		}
	}
}

func TestOnlyWhatDecidesIsComputed(t *testing.T) {
	for text, want := range map[string]string{
		"se_rating > 7 and status = unique and clues < 20": "[clues]",
		"se_rating > 7 or status = unique or rating = 1":   "[rating status]",
		"se_rating > 7 and clues > 20":                     "[clues se_rating]",
	} {
		if _, asked, err := test(text); fmt.Sprint(asked) != want || err != nil {
			t.Errorf("%s: asked for %s (%v), want %s", text, asked, err, want)
		}
	}
}

func TestMistakesArePointedAt(t *testing.T) {
	// "^" marks the place.
	for text, want := range map[string]string{
		"clues < 24 and ^ratng > 5": "did you mean rating?",
		"clues < ^ratng":            "did you mean rating?",
		"status = ^uniqe":           "did you mean unique?",
		"level > ^hard":             "has no order",
		"name = ^minimal":           "or gridmill.minimal for the column",
		"name = ^gridmill.levle":    "unknown column",
		"minimal = ^1":              "true or false",
		"^name < level":             "has no order",
		"clues = ^'few'":            "is a number",
		"(clues = 1^":               `want "and", "or" or ")", not the end`,
		"clues = 1 ^rating = 2":     `want "and", "or" or the end`,
		"17 < clues ^< 20":          `want "and", "or" or the end`,
		"clues^":                    "want one of",
		"clues =^< 5":               "want a column, a number or text",
		"name = ^'Ann":              "not closed",
		"clues ^% 2":                "stray",
		"1 = ^2":                    "",
		"^":                         "want a column",
		strings.Repeat("(", maxDepth) + "^(clues = 1": "nested too deeply",
	} {
		_, _, err := test(strings.Replace(text, "^", "", 1))
		mistake, ok := errors.AsType[*advice.SyntaxError](err)
		if !ok || !strings.Contains(err.Error(), want) || want != "" && mistake.Offset != strings.Index(text, "^") {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestTextIsNotRankedAmongNumbers(t *testing.T) {
	for _, text := range []string{"name > 5", "rating > name", "name", "german = 11.9", "german = se_rating"} {
		if holds, _, err := test(text); err == nil {
			t.Errorf("%s: got %t", text, holds)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("clues <= 24 and (rating >= 50 or not `odd name` != 'é')")
	f.Fuzz(func(t *testing.T, text string) {
		holds, _, err := test(text)
		if mistake, ok := errors.AsType[*advice.SyntaxError](err); ok && !strings.HasSuffix(mistake.Pointer(), "^\n") {
			t.Error("no mark in", mistake.Pointer())
		}
		if opposite, _, errNot := test("not (" + text + ")"); err == nil && errNot == nil && opposite == holds {
			t.Errorf("%s and its negation are both %t", text, holds)
		}
	})
}
