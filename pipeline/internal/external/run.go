package external

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/results/findings"
)

// A program that prints more than this is taken to be stuck in a loop.
const (
	outputAllowance   = 16 << 20
	outputPerPuzzle   = 4 << 10
	outputPerSolution = 1 << 10 // that it may have to list
)

// Run runs the program once on some puzzles, stops it after limit, and holds its
// answers against the rules and the known results. The time is that of the whole
// process. However the run ends, it leaves no process and no file behind.
//
// An error is the end of ctx, or trouble with the temporary files.
func (p *Program) Run(
	ctx context.Context, known []mixed.Answer, limit time.Duration,
) (faults.Outcome, error) {
	return p.run(ctx, known, limit, 0, func(output *io.SectionReader) (faults.Outcome, error) {
		return verify(ctx, output, known)
	})
}

// Count is [Program.Run] for a program that must also show how many solutions each
// puzzle has: by listing them, or in a line that starts with the puzzle and their number.
func (p *Program) Count(
	ctx context.Context, known []mixed.Answer, counts []int64, limit time.Duration,
) (faults.Outcome, error) {
	var solutions int64
	for _, count := range counts {
		solutions += max(count, 0)
	}
	return p.run(ctx, known, limit, solutions, func(output *io.SectionReader) (faults.Outcome, error) {
		return verifyCounts(ctx, output, known, counts)
	})
}

// A judge holds the output of a run against what is known.
type judge func(output *io.SectionReader) (faults.Outcome, error)

func (p *Program) run(
	ctx context.Context, known []mixed.Answer, limit time.Duration, solutions int64, judge judge,
) (faults.Outcome, error) {
	files, err := newFiles(known)
	if err != nil {
		return faults.Outcome{}, err
	}
	defer files.remove()
	cmd := p.command(files.in.Name(), files.outPath)
	cmd.Stdout, cmd.Stderr = files.stdout, files.stderr
	if !p.readsFile {
		cmd.Stdin = files.in
	}
	maxOutput := outputAllowance + outputPerPuzzle*int64(len(known)) + outputPerSolution*solutions
	took, failure, err := supervise(ctx, cmd, files, limit, maxOutput)
	if err != nil {
		return faults.Outcome{}, err
	}

	output, lack := files.stdout, ""
	if p.writesFile {
		output, lack = files.openOut()
		defer output.Close() // harmless if it is nil
	}
	outcome := faults.Outcome{Faults: []faults.Fault{{Kind: faults.Missing, Detail: lack}}, Unsure: true}
	if output != nil {
		if outcome, err = judge(io.NewSectionReader(output, 0, maxOutput)); err != nil {
			return faults.Outcome{}, err
		}
	}
	if failure != nil {
		// The best guess is the puzzle at which the right answers end.
		failure.Puzzle = len(known) - 1
		if len(outcome.Faults) > 0 {
			failure.Puzzle = outcome.Faults[0].Puzzle
		}
		outcome = faults.Outcome{Faults: []faults.Fault{*failure}, Unsure: true}
	}
	outcome.Time = took
	return outcome, nil
}

// files are those of one run, in a folder of their own, so that no run gets
// credit for the output of another. The streams are files too, not pipes, so
// that the program never waits for us to read, nor we for a child that it left.
type files struct {
	folder, outPath    string
	in, stdout, stderr *os.File
}

func newFiles(known []mixed.Answer) (*files, error) {
	folder, err := os.MkdirTemp("", "gridmill-external-")
	if err != nil {
		return nil, err
	}
	var text []byte
	for i := range known {
		text = append(findings.Symbols("").Append(text, &known[i].Puzzle), '\n')
	}
	f := &files{folder: folder, outPath: filepath.Join(folder, "out.txt")}
	var errIn, errOut, errErr error
	errText := os.WriteFile(filepath.Join(folder, "in.txt"), text, 0o600)
	f.in, errIn = os.Open(filepath.Join(folder, "in.txt"))
	f.stdout, errOut = os.Create(filepath.Join(folder, "stdout"))
	f.stderr, errErr = os.Create(filepath.Join(folder, "stderr"))
	if err := errors.Join(errText, errIn, errOut, errErr); err != nil {
		f.remove()
		return nil, err
	}
	return f, nil
}

func (f *files) remove() {
	for _, file := range []*os.File{f.in, f.stdout, f.stderr} {
		file.Close() // harmless if it is nil
	}
	os.RemoveAll(f.folder)
}

// openOut opens the file at {out}, or says why there is none to read.
func (f *files) openOut() (file *os.File, lack string) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer for ever.
	file, err := os.OpenFile(f.outPath, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "it wrote no file at {out} (leave {out} out if it prints its solutions)"
	} else if err != nil {
		return nil, "the file at {out} cannot be read: " + errors.Unwrap(err).Error()
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, "what it left at {out} is not a regular file"
	}
	return file, ""
}

// printed returns the size of all that the program has written.
func (f *files) printed() int64 {
	size := sizeOf(f.stdout) + sizeOf(f.stderr)
	if info, err := os.Stat(f.outPath); err == nil {
		size += info.Size()
	}
	return size
}

func sizeOf(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// stderrTail returns the end of the program's standard error, to follow a message.
func (f *files) stderrTail() string {
	const length = 200
	tail, _ := io.ReadAll(io.NewSectionReader(f.stderr, max(sizeOf(f.stderr)-length, 0), length))
	if words := strings.Fields(strings.ToValidUTF8(string(tail), "")); len(words) > 0 {
		return ": " + strings.Join(words, " ")
	}
	return ""
}
