package lanes

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// BenchmarkARMInstructions counts the arm64 instructions that a puzzle takes,
// under qemu, whose time means nothing. It counts those of this package,
// and not those of Go's runtime, whose number depends on that time.
func BenchmarkARMInstructions(b *testing.B) {
	qemu, binary := testkit.Tool(b, "qemu-aarch64"), filepath.Join(b.TempDir(), "lanes.test")
	build := exec.Command("go", "test", "-c", "-trimpath", "-o", binary)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	for _, corpus := range []struct {
		name  string
		first int // puzzles
	}{{"kaggle.csv", 4000}, {"17-clue.txt", 2000}, {"hardest-11plus.txt", 150}, {"multi-solution.txt", 2000}} {
		b.Run(corpus.name, func(b *testing.B) {
			puzzles := gridtest.Corpus(b, corpus.name)[:corpus.first]
			for _, kernel := range []string{"go", "neon"} {
				var total int64
				for range b.N {
					total += countInstructions(b, qemu, binary, kernel, puzzles)
				}
				b.ReportMetric(float64(total)/float64(b.N*len(puzzles)), kernel+"-instructions/puzzle")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// emulatedRun names the variable with which the benchmark tells its own arm64
// build which kernel to run. The puzzles' bytes come on standard input.
const emulatedRun = "GRIDMILL_TEST_EMULATED_RUN"

func TestMain(m *testing.M) {
	kernel := os.Getenv(emulatedRun)
	if kernel == "" {
		os.Exit(m.Run())
	}
	must := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	input, err := io.ReadAll(os.Stdin)
	must(err)
	newSolver, err := WithKernel(kernel)
	must(err)
	s, batch := newSolver(solver.Options{}), solver.Batch{Results: make([]solver.Result, len(input)/solver.NumCells)}
	for cells := range slices.Chunk(input, solver.NumCells) {
		batch.Puzzles = append(batch.Puzzles, solver.Grid(cells))
	}
	must(solver.SolveBatch(context.Background(), s, &batch))
}

// countInstructions reads qemu's log. That lists each block of instructions, one
// to a line, when it is translated, and names its address each time that it runs.
func countInstructions(b *testing.B, qemu, binary, kernel string, puzzles []solver.Grid) (total int64) {
	var input bytes.Buffer
	for _, puzzle := range puzzles {
		input.Write(puzzle[:])
	}
	command := exec.Command(qemu, "-d", "in_asm,exec,nochain", binary)
	command.Env = append(os.Environ(), emulatedRun+"="+kernel, "GOGC=off", "GODEBUG=asyncpreemptoff=1")
	command.Stdin = &input
	log, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		b.Fatal(err)
	}

	address := func(hex []byte) uint64 {
		n, err := strconv.ParseUint(string(hex), 16, 64)
		if err != nil {
			b.Fatal(err)
		}
		return n
	}
	sizes, block := map[uint64]int64{}, uint64(0)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		switch line := lines.Bytes(); {
		case bytes.HasPrefix(line, []byte("IN:")):
			block = 0
		case bytes.HasPrefix(line, []byte("0x")): // 0x0007fe40:  f94003e0  ldr x0, [sp]
			if block == 0 {
				block = address(line[2:bytes.IndexByte(line, ':')])
				sizes[block] = 0
			}
			sizes[block]++
		case bytes.HasPrefix(line, []byte("Trace")) && bytes.Contains(line, []byte("gridmill/solver/lanes.")):
			// Trace 0: 0x7f17 [00000000/0007fe40/0001/0200] FUNCTION
			total += sizes[address(bytes.SplitN(line, []byte("/"), 3)[1])]
		}
	}
	if err := command.Wait(); err != nil || total == 0 {
		b.Fatalf("qemu ran %d instructions, and ended with %v", total, err)
	}
	return total
}
