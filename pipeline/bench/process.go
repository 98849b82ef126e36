package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gridmill/gridmill/solver"
)

// An external that prints more than this is taken to be stuck in a loop.
const (
	outputAllowance = 16 << 20
	outputPerPuzzle = 4 << 10
	watchInterval   = 20 * time.Millisecond
)

// The files in a process's folder. Its streams are files too, not pipes, so
// that it never waits for us to read, nor we for a child that it left behind.
const (
	inFile     = "in.txt"
	outFile    = "out.txt"
	stdoutFile = "stdout"
	stderrFile = "stderr"
)

// A process runner times an external, from its start to its exit.
type process struct {
	External
	folder  string
	timeout time.Duration
	judge   *judge
	now     func() time.Time
}

func (p *process) path(name string) string { return filepath.Join(p.folder, name) }

func (p *process) run(ctx context.Context, prefix, passes int) (time.Duration, []solver.Result, error) {
	text := make([]byte, 0, prefix*(solver.NumCells+1))
	for i := range prefix {
		text = append(p.judge.puzzles[i].Append(text, '.'), '\n')
	}
	var total time.Duration
	for range passes {
		// Each pass has fresh files, so that none gets credit for an earlier one's output.
		if err := errors.Join(os.RemoveAll(p.path(outFile)), os.WriteFile(p.path(inFile), text, 0o600)); err != nil {
			return 0, nil, err
		}
		elapsed, err := p.execute(ctx, outputAllowance+outputPerPuzzle*int64(prefix))
		if err == nil {
			err = p.verify(ctx, prefix)
		}
		if err != nil {
			return 0, nil, err
		}
		total += elapsed
	}
	return total, nil, nil
}

// execute runs the program once.
func (p *process) execute(ctx context.Context, maxOutput int64) (time.Duration, error) {
	cmd, err := p.command(p.path(inFile), p.path(outFile))
	if err != nil {
		return 0, err
	}
	stdin, errIn := os.Open(p.path(inFile))
	stdout, errOut := os.Create(p.path(stdoutFile))
	stderr, errErr := os.Create(p.path(stderrFile))
	for _, file := range []*os.File{stdin, stdout, stderr} {
		defer file.Close() // harmless if it is nil
	}
	if err := errors.Join(errIn, errOut, errErr); err != nil {
		return 0, err
	}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if !strings.Contains(p.Command, "{in}") {
		cmd.Stdin = stdin
	}
	return p.supervise(ctx, cmd, maxOutput)
}

// supervise starts cmd and waits for it. However that ends, it kills whatever
// is left of the program and its children.
func (p *process) supervise(ctx context.Context, cmd *exec.Cmd, maxOutput int64) (time.Duration, error) {
	isolate(cmd)
	start := p.now()
	if err := cmd.Start(); err != nil {
		return 0, fmt.Errorf("cannot start: %w", err)
	}
	var elapsed time.Duration
	var exit error
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		exit = cmd.Wait()
		elapsed = p.now().Sub(start)
	}()
	err := p.watch(ctx, exited, maxOutput)
	killAll(cmd.Process, err != nil)
	<-exited
	if err == nil && exit != nil {
		err = fmt.Errorf("crashed: %w%s", exit, lastWords(p.path(stderrFile)))
	}
	return elapsed, err
}

// watch waits until the program exits or oversteps, and says how it overstepped.
func (p *process) watch(ctx context.Context, exited <-chan struct{}, maxOutput int64) error {
	timeout, tick := time.After(p.timeout), time.Tick(watchInterval)
	for running := true; running; {
		select {
		case <-tick:
		case <-exited:
			running = false
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout:
			return fmt.Errorf("timed out after %v (raise --timeout)", p.timeout)
		}
		if p.printed() > maxOutput {
			return fmt.Errorf("printed more than %s", humanize.IBytes(uint64(maxOutput)))
		}
	}
	return nil
}

func (p *process) printed() (size int64) {
	for _, name := range []string{outFile, stdoutFile, stderrFile} {
		if info, err := os.Stat(p.path(name)); err == nil {
			size += info.Size()
		}
	}
	return size
}

// lastWords returns the end of a crashed program's standard error, to follow a message.
func lastWords(path string) string {
	const length = 200
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-length, io.SeekEnd) // which fails, and stays at the start, in a shorter file
	tail, _ := io.ReadAll(io.LimitReader(file, length))
	if words := strings.Fields(string(tail)); len(words) > 0 {
		return ": " + strings.Join(words, " ")
	}
	return ""
}

func (p *process) verify(ctx context.Context, prefix int) error {
	name := stdoutFile
	if strings.Contains(p.Command, "{out}") {
		name = outFile
	}
	output, err := os.Open(p.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("wrote no file at {out} (leave {out} out if it prints its solutions)")
	} else if err != nil {
		return err
	}
	defer output.Close()
	return p.judge.verifyOutput(ctx, output, prefix)
}
