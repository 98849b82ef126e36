package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A knownCase is a row of a folder's expected.tsv, by the names of its columns.
type knownCase map[string]string

// eachKnown runs a test for each file that a folder of testdata/known has an answer for.
func eachKnown(t *testing.T, folder string, test func(t *testing.T, path string, want knownCase)) {
	folder = filepath.Join("testdata", "known", folder)
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimRight(string(table), "\n"), "\n")
	names := strings.Split(rows[0], "\t")
	for _, row := range rows[1:] {
		want := knownCase{}
		for i, cell := range strings.Split(row, "\t") {
			want[names[i]] = cell
		}
		t.Run(want["file"], func(t *testing.T) { test(t, filepath.Join(folder, want["file"]), want) })
	}
}

// An outcome is how a command ended.
type outcome struct {
	code           int
	output, errors string
}

func runOn(t *testing.T, path string, args ...string) outcome {
	var output, errors bytes.Buffer
	code := run(t.Context(), slices.Concat([]string{"gridmill"}, args, []string{path}), nil, &output, &errors)
	return outcome{code, output.String(), strings.ReplaceAll(errors.String(), path, "")}
}

func (o outcome) refusesWith(pattern string) bool {
	return o.code == exitFailed && regexp.MustCompile("(?i)"+pattern).MatchString(o.errors)
}

// checkKnown runs check, and returns a function that gives a figure of its summary,
// such as "run.records".
func checkKnown(t *testing.T, path string, flags ...string) (outcome, func(keys string) string) {
	summary := filepath.Join(t.TempDir(), "summary.json")
	ended := runOn(t, path, append([]string{"check", "-q", "--summary", summary}, flags...)...)
	return ended, func(keys string) string {
		var value any
		text, err := os.ReadFile(summary)
		if err != nil || json.Unmarshal(text, &value) != nil {
			t.Fatalf("no summary: %v", err)
		}
		for key := range strings.SplitSeq(keys, ".") {
			object, _ := value.(map[string]any)
			value = object[key]
		}
		return fmt.Sprint(value)
	}
}

// A file must be read, or refused with a message, or may be either. The digest is the
// start of the SHA-256 of "puzzle,status,solution" for each record.
func TestKnownFiles(t *testing.T) {
	test := func(t *testing.T, path string, want knownCase) {
		solved := runOn(t, path, "solve", "-q", "--no-header", "--columns", "puzzle,status,solution")
		if want["must"] != "read" && solved.refusesWith(want["message"]) {
			return
		}
		if want["must"] == "refuse" || solved.code != exitDone {
			t.Fatalf("must %s, but exits with %d: %s", want["must"], solved.code, solved.errors)
		}
		rows, err := csv.NewReader(strings.NewReader(solved.output)).ReadAll()
		digest := sha256.New()
		for _, row := range rows {
			fmt.Fprintf(digest, "%s,%s,%s\n", strings.ReplaceAll(row[0], "0", "."), row[1], row[2])
		}
		if err != nil || !strings.HasPrefix(fmt.Sprintf("%x", digest.Sum(nil)), want["digest"]) {
			t.Errorf("the %d rows are not those that are known (%v)", len(rows), err)
		}
		if want["stored"] == "" {
			return
		}
		checked, figure := checkKnown(t, path)
		if checked.code != exitDone || figure("stored_solutions_compared") != want["stored"] {
			t.Errorf("check exits with %d, want 0 with %s solutions compared: %s", checked.code, want["stored"], checked.errors)
		}
	}
	eachKnown(t, "text", test)
	eachKnown(t, "containers", test)
}

// Check must end with one of some codes: 2 with a message, or else with some figures.
func TestKnownVerdicts(t *testing.T) {
	eachKnown(t, "verdicts", func(t *testing.T, path string, want knownCase) {
		checked, figure := checkKnown(t, path, strings.Fields(want["flags"])...)
		if !slices.Contains(strings.Fields(want["exit"]), strconv.Itoa(checked.code)) {
			t.Fatalf("exits with %d, want %s: %s", checked.code, want["exit"], checked.errors)
		}
		if checked.code == exitFailed {
			if !checked.refusesWith(want["message"]) {
				t.Errorf("got %s, want /%s/", checked.errors, want["message"])
			}
			return
		}
		for _, pair := range strings.Fields(want["want"]) {
			keys, value, _ := strings.Cut(pair, "=")
			if got := figure(keys); got != value {
				t.Errorf("%s is %s, want %s", keys, got, value)
			}
		}
	})
}
