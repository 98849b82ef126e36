//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// completions are what is typed before Tab, and the line after it. The first is
// the first Tab of the shell's life.
var completions = [][2]string{
	{"solve --solver bitm", "solve --solver bitmask"},
	{"comp", "completion"},
	{"completion z", "completion zsh"},
	{"solve --max-g", "solve --max-guesses"},
	{"solve some-f", "solve some-file.csv"},
	{"solve -q -o some-f", "solve -q -o some-file.csv"},
	{"solve some-file.csv --format ts", "solve some-file.csv --format tsv"},
	{"solve --format=ts", "solve --format=tsv"},
	{"check --format te", "check --format text"},
	{"solve --input-format au", "solve --input-format auto"},
	{"solve --columns minl", "solve --columns minlex"},
	{"solve --columns line,minl", "solve --columns line,minlex"},
	{"solve --columns=line,puzzle,minl", "solve --columns=line,puzzle,minlex"},
	{"check --cross-check dl", "check --cross-check dlx"},
	{"bench --solvers lanes,dl", "bench --solvers lanes,dlx"},
}

// In each shell, gridmill becomes a function that shows its arguments.
func TestTabInRealShells(t *testing.T) {
	const show = `gridmill() { echo "got<$*>"; }`
	for name, test := range map[string]struct {
		command []string
		setup   string
	}{
		"bash":         {[]string{"bash", "--norc", "--noprofile"}, `eval "$(cat script)"; ` + show},
		"zsh":          {[]string{"zsh", "-f"}, `autoload compinit; compinit -D -u; eval "$(cat script)"; ` + show},
		"zsh in fpath": {[]string{"zsh", "-f"}, `cp script _gridmill; fpath=($PWD $fpath); autoload compinit; compinit -D -u; ` + show},
		"fish":         {[]string{"fish", "--no-config"}, `source script; function gridmill; echo "got<$argv>"; end`},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			t.Chdir(folder)
			for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
				t.Setenv(variable, folder)
			}
			t.Setenv("TERM", "dumb")
			script, err := exec.Command("gridmill", "completion", test.command[0]).Output()
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range []string{"script", "some-file.csv"} {
				if err := os.WriteFile(filepath.Join(folder, file), script, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			s := onTerminal(t, 200, test.command[0], test.command[1:]...)
			s.press(test.setup + "; gridmill ready\n")
			s.await("got<ready>")
			for _, c := range completions {
				s.press("gridmill " + c[0] + "\t\n")
				shown := s.await(`got<[^>]*>`)
				// Zsh follows a flag with "=".
				if got := strings.TrimRight(shown[strings.LastIndex(shown, "got<")+len("got<"):], ">="); got != c[1] {
					t.Errorf("%q completes to %q, want %q", c[0], got, c[1])
				}
			}
		})
	}
}

// A flag's help lists its values, unless they are solvers, or any column.
func TestCompletionOffersWhatHelpLists(t *testing.T) {
	for _, c := range wordsOf(newApp()) {
		for _, f := range c.flags {
			if slices.Contains(f.values, "dlx") || slices.Contains(f.values, "minlex") && !f.list {
				continue
			}
			for _, value := range f.values {
				if !strings.Contains(f.help, value) {
					t.Errorf("%s --%s completes to %s, which its help does not list", c.name, f.long, value)
				}
			}
		}
	}
}
