package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/gridmill/gridmill/internal/testkit"
)

// BenchmarkFormats solves Kaggle rows from each format to the same, in turns. It
// reports each one's median time as a multiple of CSV's, and its peak memory.
func BenchmarkFormats(b *testing.B) {
	const kaggleRows = 20_000
	kaggle, folder := testkit.Shared(b, "corpus/kaggle.csv"), b.TempDir()
	program := filepath.Join(folder, "gridmill")
	run := func(name string, args ...string) *os.ProcessState {
		cmd := exec.CommandContext(b.Context(), name, args...)
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		return cmd.ProcessState
	}
	run("go", "build", "-o", program, ".")
	formats := []string{"csv", "parquet", "npy"}
	for _, rows := range []int{1_000_000, 10_000_000} {
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			in, out := filepath.Join(b.TempDir(), "in."), filepath.Join(b.TempDir(), "out.")
			for _, format := range formats {
				run(program, "shuffle", "-q", kaggle, "--copies", strconv.Itoa(rows/kaggleRows), "-o", in+format)
			}
			seconds, peak := map[string][]float64{}, map[string]int64{}
			for b.Loop() {
				for _, format := range formats {
					start := time.Now()
					state := run(program, "solve", "-q", in+format, "-o", out+format)
					seconds[format] = append(seconds[format], time.Since(start).Seconds())
					peak[format] = max(peak[format], int64(state.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // it has 32 bits on some CPUs
					if err := os.Remove(out + format); err != nil {
						b.Fatal(err)
					}
				}
			}
			median := func(format string) float64 { return slices.Sorted(slices.Values(seconds[format]))[b.N/2] }
			b.ReportMetric(median("csv"), "csv-s")
			for _, format := range formats[1:] {
				b.ReportMetric(median(format)/median("csv"), format+"/csv")
				b.ReportMetric(float64(peak[format])/1024, format+"-MiB")
			}
		})
	}
}
