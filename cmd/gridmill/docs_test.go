package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	fileTitle   = regexp.MustCompile(`title="([^"]+)"`)
	prompt      = regexp.MustCompile(`(?m)^\$ `)
	exitComment = regexp.MustCompile(`# exit (\d+)$`)
)

// manual returns the text of each page, by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatal("found no manual", err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

// TestManualExamples runs each page's examples, as docs/architecture.md describes.
func TestManualExamples(t *testing.T) {
	testkit.Tool(t, "sh")
	sample, err := io.ReadAll(samples.Open())
	if err != nil {
		t.Fatal(err)
	}
	for path, text := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if strings.Contains(text, "\n$ python ") && exec.Command("python", "-c", "import datasets, gridmill, pandas, torch").Run() != nil {
				t.Skip("needs a python on PATH that has the package, datasets, pandas and PyTorch")
			}
			folder := t.TempDir()
			save := func(name string, content []byte) {
				if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			save("puzzles.csv", sample)
			for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
				if title := fileTitle.FindStringSubmatch(block[1]); title != nil {
					save(title[1], []byte(block[2]))
				} else if block[1] == "console" {
					for _, example := range prompt.Split(block[2], -1)[1:] {
						runExample(t, folder, example)
					}
				}
			}
		})
	}
}

// runExample runs the first line of example, and looks for the others in its output.
func runExample(t *testing.T, folder, example string) {
	t.Helper()
	command, shown, _ := strings.Cut(strings.ReplaceAll(example, "\\\n", ""), "\n")
	wantCode := "0"
	if m := exitComment.FindStringSubmatch(command); m != nil {
		wantCode = m[1]
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	output, err := cmd.CombinedOutput()
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != wantCode {
		t.Fatalf("$ %s\n%s%v, want exit code %s", command, output, err, wantCode)
	}
	rest := output
	for line := range strings.Lines(shown) {
		if line = strings.TrimSpace(line); line == "" || line == "..." {
			continue
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		found := regexp.MustCompile(`(?m)^[ \t]*` + pattern + `[ \t\r]*$`).FindIndex(rest)
		if found == nil {
			t.Fatalf("$ %s\n%s\nlacks, or has too early:\n%s", command, output[:min(len(output), 4000)], line)
		}
		rest = rest[found[1]:]
	}
}

func TestEveryCommandAndFlagIsDocumented(t *testing.T) {
	var all string
	for _, text := range manual(t) {
		all += text
	}
	for _, command := range newApp().VisibleCommands() {
		if !strings.Contains(command.Description, "Example") || !strings.Contains(command.Description, "gridmill "+command.Name) {
			t.Errorf("the help of %s has no example", command.Name)
		}
		for _, flag := range command.Flags {
			if name := "--" + flag.Names()[0]; !regexp.MustCompile(name + `[^-\w]`).MatchString(all) {
				t.Errorf("the manual never mentions %s %s", command.Name, name)
			}
		}
	}
}
