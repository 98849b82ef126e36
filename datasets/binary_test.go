package datasets_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
)

// binaryRows is how many of the sample puzzles each file in testdata/binary
// holds. scripts/dataframes/samples.py writes them.
const binaryRows = 12

type binaryFile struct{ name, data string }

func binaryFiles(t testing.TB, pattern string) (files []binaryFile) {
	paths, _ := filepath.Glob("testdata/binary/" + pattern)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, binaryFile{filepath.Base(path), string(data)})
	}
	if files == nil {
		t.Fatal("no file is named", pattern)
	}
	return files
}

func (f binaryFile) want(t *testing.T, got pass, change func(string) string) {
	t.Helper()
	if got.err != nil || len(got.entries) != binaryRows {
		t.Fatalf("%d records and %v", len(got.entries), got.err)
	}
	for i, e := range got.entries {
		want := pair{change(pairs()[i].puzzle), change(pairs()[i].solution)}
		if strings.HasPrefix(f.name, "puzzles") {
			want.solution = ""
		}
		if (pair{e.Puzzle, e.Stored}) != want || e.Line != int64(i+1) {
			t.Fatalf("line %d has %s%s and %s, want %v on line %d", e.Line, e.Puzzle, e.Err, e.Stored, want, i+1)
		}
	}
}

// copied returns the file that a layout's writer makes of some records.
func copied(t *testing.T, data string, record func(dst []byte, b *datasets.Block, i int) []byte) string {
	r := open(t, data, datasets.Options{})
	var file bytes.Buffer
	w, err := r.Layout().NewWriter(&file)
	drain(r, 5, func(b *datasets.Block, i int) {
		if err == nil {
			_, err = w.Write(record(nil, b, i))
		}
	})
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	if !open(t, file.String(), datasets.Options{}).Layout().Matches(r.Layout()) {
		t.Error("the copy has another layout")
	}
	return file.String()
}

func TestBinaryFiles(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	transform := symmetry.Random(1, 1)
	for _, f := range binaryFiles(t, "*") {
		t.Run(f.name, func(t *testing.T) {
			whole := drain(open(t, f.data, datasets.Options{}), 100)
			f.want(t, whole, func(g string) string { return g })
			same(t, "compressed", drain(open(t, gzipped(f.data), datasets.Options{}), 100), whole)
			checkBlocks(t, f.data, datasets.Options{}, 5)
			checkRanges(t, f.data, datasets.Options{}, 1, len(f.data)/3, len(f.data)*3/4)

			raw := copied(t, f.data, func(_ []byte, b *datasets.Block, i int) []byte { return b.Raw(i) })
			same(t, "copied", drain(open(t, raw, datasets.Options{}), 100), whole)
			mapped := copied(t, f.data, func(dst []byte, b *datasets.Block, i int) []byte {
				dst, left := b.AppendMapped(dst, i, func(g solver.Board) { *g.Grid() = transform.Apply(g.Grid()) }, nil)
				if len(left) > 0 {
					t.Errorf("columns %v are left", left)
				}
				return dst
			})
			f.want(t, drain(open(t, mapped, datasets.Options{}), 100), func(g string) string {
				changed := transform.Apply(grid(g))
				return changed.String()
			})
		})
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestBinaryLayouts(t *testing.T) {
	for name, want := range map[string]string{
		"snappy.parquet":     `Parquet, puzzle in "puzzle", solution in "solution" [1 0 0]`,
		"struct.parquet":     `Parquet, puzzle in "data.board", solution in "data.more.answer" [1 4 0]`,
		"labels.parquet":     `Parquet, puzzle in "x", solution in "y" with cell offset -1 (digits stored as 0 to 8) [4 4 0]`,
		"columns.parquet":    `Parquet, puzzle in columns 2 to 82, solution in columns 83 to 163 [1 1 1]`,
		"puzzles_tokens.npy": `NumPy array of uint8 with cell offset 1 (digits stored as 2 to 10) [4 0 0]`,
		"records.npy":        `NumPy array of records, puzzle in "puzzle", solution in "solution" [1 4 0]`,
		"stored.npz":         `NumPy arrays but for "seed", puzzle in "inputs" with cell offset 1…[1 4 4]`,
	} {
		l := open(t, binaryFiles(t, name)[0].data, datasets.Options{}).Layout()
		if got := fmt.Sprintf("%v %d", l, []tabular.Type{l.Type(0), l.Type(1), l.Type(2)}); !matches(got, want) || !l.Kind().Binary() {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
}

func TestCellOffsetSettlesIt(t *testing.T) {
	tokens := binaryFiles(t, "puzzles_tokens.npy")[0].data
	for offset, want := range map[int]string{0: `puzzle has "10" for cell r4c1, want a digit or a blank`, 1: ""} {
		if first := drain(open(t, tokens, datasets.Options{CellOffset: &offset, PuzzleColumn: "1"}), 1).entries[0]; first.Err != want {
			t.Errorf("with offset %d, got %q, want %q", offset, first.Err, want)
		}
	}
}

func TestFillingAMissingSolution(t *testing.T) {
	for _, f := range binaryFiles(t, "../gaps/*") {
		filled := copied(t, f.data, func(dst []byte, b *datasets.Block, i int) []byte {
			dst, _ = b.AppendMapped(dst, i, func(solver.Board) {}, board(pairs()[b.Records[i].Line-1].solution))
			return dst
		})
		if before := drain(open(t, f.data, datasets.Options{}), 100); before.entries[1].Stored != "" {
			t.Errorf("%s: the missing solution reads as %s", f.name, before.entries[1].Stored)
		}
		f.want(t, drain(open(t, filled, datasets.Options{}), 100), func(g string) string { return g })
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// readDamaged reads anything that starts like a binary file. It must not panic,
// spend much memory, or give fewer rows than it claims without an error.
func readDamaged(t failer, data string) error {
	const mostMemory = 256 << 20
	before := allocated()
	r, err := datasets.NewReader(strings.NewReader(data), "f", datasets.Options{})
	if err == nil && r.Layout().Kind().Binary() {
		claimed, _ := r.Layout().DeclaredCount()
		if claimed > 1<<12 {
			return r.Close()
		}
		w, _ := r.Layout().NewWriter(io.Discard)
		p := drain(r, 5, func(b *datasets.Block, i int) {
			record, _ := b.AppendMapped(nil, i, func(g solver.Board) { g.Cells[0], g.Cells[15] = g.Cells[15], g.Cells[0] }, board(pairs()[0].solution))
			if _, err := w.Write(record); err != nil {
				t.Fatalf("%v", err)
			}
		})
		if err = errors.Join(p.err, w.Close()); err == nil && int64(len(p.entries)) != claimed {
			t.Fatalf("%d of %d rows and no error", len(p.entries), claimed)
		}
	}
	if spent := allocated() - before; spent > mostMemory && len(data) < 32<<10 {
		t.Fatalf("%d bytes take %d MiB", len(data), spent>>20)
	}
	return err
}

func TestCutBinaryFilesAreRefused(t *testing.T) {
	for _, f := range binaryFiles(t, "*") {
		for _, size := range []int{9, 100, len(f.data) / 2, len(f.data) - 8, len(f.data) - 1} {
			_, err := datasets.NewReader(strings.NewReader(f.data[:size]), "f", datasets.Options{})
			if err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s, cut to %d bytes: %v", f.name, size, err)
			}
		}
	}
}

func TestJoinedBinaryFilesAreRefused(t *testing.T) {
	for _, f := range binaryFiles(t, "*") {
		if err := readDamaged(t, f.data+f.data); err == nil || !matches(err.Error(), "…joined…") && !matches(err.Error(), "…followed by another…") {
			t.Errorf("%s, twice: %v", f.name, err)
		}
	}
}

func TestDamagedBinaryFiles(t *testing.T) {
	files := binaryFiles(t, "*")
	testkit.Check(t, func(t *rapid.T) {
		data := []byte(files[rapid.IntRange(0, len(files)-1).Draw(t, "file")].data)
		for range rapid.IntRange(1, 3).Draw(t, "changes") {
			data[rapid.IntRange(8, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		_ = readDamaged(t, string(data)) // a changed digit cannot be noticed
	})
}

func TestChecksumsAreCompared(t *testing.T) {
	for name, cells := range map[string]string{"small_pages.parquet": pairs()[0].solution[20:30], "stored.npz": "\x01\x01\x01\x01\x01"} {
		data := binaryFiles(t, name)[0].data
		at := strings.Index(data, cells)
		if err := readDamaged(t, data[:at]+"\x02"+data[at+1:]); err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func numpyFile(header, data string) string {
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), byte(len(header) >> 8)}) + header + data
}

func TestNumPyRefusals(t *testing.T) {
	array := func(descr, shape string, size int) string {
		return numpyFile(fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': %s, }\n", descr, shape), strings.Repeat("\x00", size))
	}
	for data, want := range map[string]string{
		array("'|O'", "(3,)", 24):                        "…pickle…",
		array("[('a', '<i8'), ('b', '|O')]", "(1,)", 16): "…pickle…",
		array("'|u1'", "(2, 5, 5)", 50):                  "…shape (2, 5, 5)…",
		array("'|u1'", "(2, 9, 9, 9)", 1458):             "…shape (2, 9, 9, 9)…",
		array("'|u1'", "(2, 3, 27)", 162):                "f:1: …is not 9 rows of 9 cells",
		array("'|u1'", "(2, 3, 81)", 486):                `f: no puzzle found: a row has 243 numbers in "column1", want 81`,
		strings.ReplaceAll(array("'|u1'", "(1, 81)", 81), "\n"+strings.Repeat("\x00", 81), "\n"+strings.Repeat("5", 81)): "…not digits…CellOffset",
		array("'<c8'", "(1, 81)", 648):                                   `…the type "<c8"…`,
		array("'|u1'", "(9223372036854775807, 81)", 81):                  "…cut short…",
		array("'<i8'", "(2305843009213693952, 81)", 0):                   "…cut short…",
		array("'|u1'", "(1, 81)", 162):                                   "…followed by another…",
		array("'|u1'", "(0, 81)", 0):                                     "…no rows",
		array("'<U16000000'", "(0,)", 0):                                 "…a row is over the limit…",
		array("'|u1'", "(-1, 81)", 81):                                   "…header is damaged",
		array(strings.Repeat("[", 999), "(1, 81)", 81):                   "…header is damaged",
		array("__import__('os').system('false')", "(1, 81)", 81):         "…header is damaged",
		"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF" + strings.Repeat(" ", 9):     "…cut short",
		"\x93NUMPY\x02\x00\x00\x00\x05\x00" + strings.Repeat(" ", 6<<16): "f: the NumPy header is over the limit of 256 KiB",
		array("'|u1'", "(1, 1, 1, 1, 1, 1, 1, 1, 81)", 81):               "f: the array has over 8 axes, which is the limit",
	} {
		if err := readDamaged(t, data); err == nil || !matches(err.Error(), want) {
			t.Errorf("%.80q:\ngot  %v\nwant %s", data, err, want)
		}
	}
}

func fuzzBinary(f *testing.F, pattern string) {
	for _, file := range binaryFiles(f, pattern) {
		if len(file.data) < 8<<10 {
			f.Add([]byte(file.data))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := readDamaged(t, string(data)); err != nil {
			checkMessage(t, err.Error())
		}
	})
}

func FuzzParquet(f *testing.F) { fuzzBinary(f, "*.parquet") }

func FuzzNumPy(f *testing.F) { fuzzBinary(f, "*.np?") }
