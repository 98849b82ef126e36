//go:build unix

package main

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/creack/pty"

	"github.com/gridmill/gridmill/internal/testkit"
)

// A terminalRun is a command that runs on a terminal of its own.
type terminalRun struct {
	t      *testing.T
	cmd    *exec.Cmd
	tty    *os.File
	unread string
}

// onTerminal starts a command in the current folder. It is killed after a
// minute, which turns a hang into a failure.
func onTerminal(t *testing.T, columns uint16, program string, args ...string) *terminalRun {
	t.Helper()
	heedSignals()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	s := &terminalRun{t: t, cmd: exec.CommandContext(ctx, testkit.Tool(t, program), args...)}
	var err error
	if s.tty, err = pty.StartWithSize(s.cmd, &pty.Winsize{Rows: 24, Cols: columns}); err != nil {
		cancel()
		t.Skipf("needs a pseudo-terminal: %v", err)
	}
	t.Cleanup(func() {
		cancel()
		s.tty.Close()
		_ = s.cmd.Wait() // the test may have waited already
	})
	return s
}

func (s *terminalRun) press(keys string) {
	s.t.Helper()
	if _, err := s.tty.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
}

func (s *terminalRun) read() bool {
	buf := make([]byte, 4096)
	n, err := s.tty.Read(buf)
	s.unread += string(buf[:n])
	return err == nil
}

// await returns the output up to the end of the next match of a pattern.
func (s *terminalRun) await(pattern string) string {
	s.t.Helper()
	for re := regexp.MustCompile(pattern); ; {
		if at := re.FindStringIndex(s.unread); at != nil {
			seen := s.unread[:at[1]]
			s.unread = s.unread[at[1]:]
			return seen
		}
		if !s.read() && !re.MatchString(s.unread) {
			s.t.Fatalf("no %s in %q", pattern, s.unread)
		}
	}
}

// rest returns the output up to the end of the command.
func (s *terminalRun) rest() string {
	for open := true; open; {
		open = s.read()
	}
	return s.unread
}

func TestCtrlCStopsAShellLoop(t *testing.T) {
	t.Chdir(t.TempDir())
	s := onTerminal(t, 80, "bash", "-c", "for i in 1 2; do gridmill bench --solvers dlx --time 1m; echo went on; exit; done")
	s.await(`dlx|round`)
	s.press("\x03")
	if rest := s.rest(); !strings.Contains(rest, "interrupted") || strings.Contains(rest, "went on") {
		t.Errorf("after Ctrl-C: %q", rest)
	}
}

func TestBarFitsANarrowTerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	s := onTerminal(t, 40, "gridmill", "generate", "-n", "1000000000", "--workers", "1", "-o", "many.csv")
	for _, line := range strings.Split(s.await(`(?s)puzzles.*puzzles[^\r]*\r`), "\r") {
		if utf8.RuneCountInString(line) >= 40 || strings.ContainsAny(line, "\n\x1b") {
			t.Errorf("%q does not stay on its line", line)
		}
	}
}

func TestSummaryCannotReorderATerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "a\u202e\u009b\x7f.txt"
	if err := os.WriteFile(name, []byte(inkala), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"solve", "check"} {
		shown := onTerminal(t, 80, "gridmill", command, name, "-o", "out.jsonl", "--summary", "-").rest()
		if strings.ContainsAny(shown, "\u202e\u009b\x7f") || !strings.Contains(shown, `"a\u202e\u009b\u007f.txt"`) {
			t.Errorf("%s shows %q", command, shown)
		}
	}
}
