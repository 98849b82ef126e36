package datasets_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// A loop is a file whose records come round for ever.
type loop struct{ rest, records string }

func (l *loop) Read(p []byte) (int, error) {
	if l.rest == "" {
		l.rest = l.records
	}
	n := copy(p, l.rest)
	l.rest = l.rest[n:]
	return n, nil
}

func (*loop) Seek(int64, int) (int64, error) { return 0, nil }

type workload struct{ name, head, records string }

func workloads() []workload {
	zeros := func(format string) string { return blanks(repeated(format, 1000), "0") }
	var cells, grids, arrays strings.Builder
	for _, p := range pairs() {
		cells.WriteString(notations['c'](p) + "\n")
		grids.WriteString(notations['g'](p) + "\n\n")
		arrays.WriteString(notations['a'](p) + "\n")
	}
	return []workload{
		{"kaggle", "quizzes,solutions\n", zeros("%[2]s,%[3]s\n")},
		{"kaggle-crlf", "quizzes,solutions\r\n", zeros("%[2]s,%[3]s\r\n")},
		{"ids", "id,puzzle,solution,clues,difficulty\n", repeated("%d,%s,%s,24,2.5\n", 1000)},
		{"lines", "", repeated("%[2]s\n", 1000)},
		{"quoted", "", repeated("\"%d\",\"%s\",\"%s\"\n", 1000)},
		{"jsonl", "", repeated(`{"id":%d,"puzzle":"%s","solution":"%s"}`+"\n", 1000)},
		{"json", "[", repeated(`{"id":%d,"puzzle":"%s","solution":"%s"},`, 1000)},
		{"json-arrays", "", arrays.String()},
		{"cells", "", cells.String()},
		{"grids", "", grids.String()},
	}
}

// start returns a function that reads and parses the next block.
func (w workload) start(t testing.TB) func() *datasets.Block {
	r, err := datasets.NewReader(&loop{w.head, w.records}, w.name, datasets.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b := new(datasets.Block)
	return func() *datasets.Block {
		err := r.Read(b, 1024)
		if b.Parse(); err != nil || len(b.Puzzles) != len(b.Records) {
			t.Fatalf("%d puzzles in %d records: %v", len(b.Puzzles), len(b.Records), err)
		}
		return b
	}
}

// BenchmarkRead times Read and Parse together. An operation is a row.
func BenchmarkRead(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			next := w.start(b)
			b.ReportAllocs()
			b.ResetTimer()
			for rows := 0; rows < b.N; {
				rows += len(next().Records)
			}
		})
	}
}

func BenchmarkReadStored(b *testing.B) {
	next := workloads()[0].start(b)
	var g solver.Grid
	b.ResetTimer()
	for rows := 0; rows < b.N; {
		block := next()
		for i := range block.Records {
			if err := block.Stored(i, &g); err != nil {
				b.Fatal(err)
			}
		}
		rows += len(block.Records)
	}
}

// BenchmarkOpen times detection and the first block.
func BenchmarkOpen(b *testing.B) {
	for name, text := range map[string]string{"tiny": expand("puzzle,solution\n<p0>,<s0>\n"), "large": pastHead} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := firstError(strings.NewReader(text)); !errors.Is(err, io.EOF) {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestNoAllocationPerRow(t *testing.T) {
	for _, w := range workloads() {
		next := w.start(t)
		for range 3 {
			next()
		}
		if n := testing.AllocsPerRun(4, func() { next() }); n > 4 {
			t.Errorf("%s: %v allocations for a block", w.name, n)
		}
	}
}

// BenchmarkDetect times NewReader on a thousand puzzles.
func BenchmarkDetect(b *testing.B) {
	for _, w := range workloads() {
		text := w.head + w.records
		b.Run(w.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				open(b, text, datasets.Options{}).Close()
			}
		})
	}
}
