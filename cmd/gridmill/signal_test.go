//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/internal/testkit"
)

// inkala is Arto Inkala's puzzle of 2012.
const inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."

// heedSignals lets the commands that a test starts be interrupted, even if the tests
// run under nohup or in the background. A child inherits that a signal is ignored,
// but not that it is caught.
func heedSignals() {
	for _, s := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
}

// startSolve starts the real binary, and returns once it has written a row.
func startSolve(t *testing.T, stdin io.Reader, args ...string) (cmd *exec.Cmd, stdout io.ReadCloser, stderr *strings.Builder) {
	t.Helper()
	heedSignals()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // turns a hang into a failure
	t.Cleanup(cancel)
	cmd = exec.CommandContext(ctx, "gridmill", append([]string{"solve", "--no-header"}, args...)...)
	stderr = new(strings.Builder)
	cmd.Stdin, cmd.Stderr = stdin, stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = bufio.NewReader(stdout).ReadString('\n')
	}
	if err != nil {
		t.Fatal(err, stderr)
	}
	return cmd, stdout, stderr
}

func TestSignalEndsARunWhereverItWaits(t *testing.T) {
	many := strings.Repeat(inkala+"\n", 5000)
	idle, feeder, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer idle.Close()
	defer feeder.Close()
	go io.WriteString(feeder, many) //nolint:errcheck // startSolve fails if no puzzle arrives

	for name, c := range map[string]struct {
		stdin  io.Reader
		args   []string
		signal syscall.Signal
	}{
		"long search": {strings.NewReader(many + strings.Repeat(".", 81)), []string{"--limit", "1000000000", "--columns", "line"}, syscall.SIGINT},
		"idle input":  {idle, []string{"--columns", "line"}, syscall.SIGTERM},
		"full output": {strings.NewReader(many), nil, syscall.SIGINT},
	} {
		cmd, _, stderr := startSolve(t, c.stdin, c.args...)
		if err := cmd.Process.Signal(c.signal); err != nil {
			t.Fatal(err)
		}
		err := cmd.Wait()
		if cmd.ProcessState.ExitCode() != 128+int(c.signal) || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%s: %v: %s", name, err, stderr)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, stdout, stderr := startSolve(t, strings.NewReader(strings.Repeat(inkala+"\n", 5000)))
	stdout.Close()
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v: %s", err, stderr)
	}
}

func TestSignalLeavesNoExternalAndNoFiles(t *testing.T) {
	heedSignals()
	const bench, check = "bench --solvers none --sample 1 -o b.json --report b.html", "check --junit j.xml " + inkala
	for _, test := range []struct {
		args   string
		signal syscall.Signal
	}{{bench, syscall.SIGHUP}, {bench, syscall.SIGINT}, {bench, syscall.SIGTERM}, {check, syscall.SIGHUP}} {
		folder, pipePath := t.TempDir(), filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(pipePath, 0o600); err != nil {
			t.Fatal(err)
		}
		// The external's child holds the pipe open, so the pipe ends only when that does.
		cmd := exec.CommandContext(t.Context(), "gridmill", append(strings.Fields(test.args), "--external", `x=sh -c 'sleep 60 >"$0" & wait' `+pipePath)...)
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "TMPDIR="+folder)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		pipe, err := os.Open(pipePath)
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Process.Signal(test.signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 128+int(test.signal) {
			t.Errorf("%v: %v", test.signal, err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		if _, err := io.ReadAll(ctxio.NewReader(ctx, pipe)); err != nil {
			t.Errorf("%v: the external lives on: %v", test.signal, err)
		}
		cancel()
		pipe.Close()
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v leaves %v", test.signal, left)
		}
	}
}

func TestIgnoredSignalStaysIgnored(t *testing.T) {
	for _, name := range []string{"HUP", "INT"} {
		// The external signals gridmill, and fails the benchmark since it gives no answer.
		script := `trap '' $0; exec gridmill bench --solvers none --sample 1 --external "$1"`
		external := "x=sh -c 'kill -" + name + " $PPID; sleep 0.1'"
		cmd := exec.CommandContext(t.Context(), testkit.Tool(t, "sh"), "-c", script, name, external)
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != exitFindings {
			t.Errorf("SIG%s: %v: %s", name, err, out)
		}
	}
}
