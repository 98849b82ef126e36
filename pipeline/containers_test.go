package pipeline_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/check"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/merge"
	"github.com/gridmill/gridmill/results"
)

// containers starts a fresh folder with the puzzles of [longRun] in each kind of container.
func containers(t *testing.T) (config pipeline.Config, names []string) {
	config = longRun(t)
	runtest.Must(t, os.MkdirAll("set/inner", 0o700))
	for _, path := range []string{"set/a.parquet", "set/b.npy", "set/inner/c.npz", "set/inner/d.csv.gz"} {
		_, err := pipeline.Solve(t.Context(), pipeline.Config{Source: config.Source, Output: results.Output{Path: path, Columns: []string{"puzzle"}}})
		runtest.Must(t, err)
	}
	pack(t, "set.zip", "set")
	pack(t, "set.tar.gz", "set")
	return config, []string{"set/a.parquet", "set/b.npy", "set/inner/c.npz", "set", "set.zip", "set.tar.gz"}
}

func TestContainersResume(t *testing.T) {
	config, names := containers(t)
	config.Output.Columns = []string{"file", "line", "puzzle", "status"}
	for _, name := range names {
		config.Source.Files = []string{name}
		runtest.Must(t, os.RemoveAll("out.csv"))
		stop := int64(100)
		if !strings.Contains(name, "/") {
			stop += longRunRows // in the second member
		}
		interrupt(t, config, stop)
		config.Source.Warn = nil
		_, err := pipeline.Solve(t.Context(), config)
		runtest.Must(t, err)
		got := runtest.Read(t, "out.csv")
		if want := rowsOf(t, config); got != want {
			t.Errorf("%s: -unbroken +resumed:\n%s", name, cmp.Diff(want, got))
		}
	}
}

// rowsOf returns the rows of a plain run of config.
func rowsOf(t *testing.T, config pipeline.Config) string {
	var rows strings.Builder
	config.Resume, config.Output.Path, config.Output.Writer = false, "", &rows
	_, err := pipeline.Solve(t.Context(), config)
	runtest.Must(t, err)
	return rows.String()
}

func TestContainersShard(t *testing.T) {
	const shards = 3
	config, names := containers(t)
	config.Output.Columns = []string{"file", "line", "puzzle", "status"}
	for n, name := range names {
		config.Source.Files = []string{name}
		var parts []string
		for i := range shards {
			shard := config
			shard.Source.Shard, shard.Output.Path = datasets.Shard{Index: i, Count: shards}, fmt.Sprintf("part-%d-%d.csv", n, i)
			summary, err := pipeline.Solve(t.Context(), shard)
			if runtest.Must(t, err); n < 3 && summary.Records/10 != longRunRows/shards/10 {
				t.Errorf("%s: shard %d has %d rows", name, i, summary.Records)
			}
			parts = append(parts, shard.Output.Path)
		}
		var got strings.Builder
		_, err := merge.Run(t.Context(), merge.Config{Parts: parts, Writer: &got})
		if runtest.Must(t, err); got.String() != rowsOf(t, config) {
			t.Errorf("%s: the merged shards differ from a single run", name)
		}
	}
}

func TestArchivesInArchivesAndPipes(t *testing.T) {
	config, _ := containers(t)
	config.Output.Columns, config.Source.Files = []string{"line", "puzzle"}, []string{"set"}
	want := rowsOf(t, config)
	inner := "set.tar.gz"
	for depth := 2; depth <= 5; depth++ {
		folder := fmt.Sprint("level", depth)
		runtest.Must(t, os.Mkdir(folder, 0o700), os.Rename(inner, folder+"/"+inner))
		inner = folder + []string{".zip", ".tar"}[depth%2]
		pack(t, inner, folder)
		data, err := os.ReadFile(inner)
		runtest.Must(t, err)
		config.Source = datasets.Source{Reader: bytes.NewBuffer(data)}
		if depth < 5 && rowsOf(t, config) != want {
			t.Errorf("%d deep, the rows differ", depth)
		}
	}
	if _, err := pipeline.Solve(t.Context(), pipeline.Config{Source: config.Source}); err == nil || !strings.Contains(err.Error(), "nested over 4 deep") {
		t.Errorf("five deep: %v", err)
	}
}

func TestMoreArchivesThanStayOpen(t *testing.T) {
	const archives = 12
	config := longRun(t)
	runtest.Must(t, os.Mkdir("one", 0o700), os.Mkdir("many", 0o700))
	runtest.Write(t, "one/a.csv", runtest.CSV(2))
	runtest.Write(t, "one/b.csv", runtest.CSV(3))
	for i := range archives {
		pack(t, fmt.Sprintf("many/%d.tar.gz", i), "one")
	}
	pack(t, "many.zip", "many")
	for _, name := range []string{"many", "many.zip", "many/*.gz"} {
		config.Source.Files = []string{name}
		if rows := strings.Count(rowsOf(t, config), "\n") - 1; rows != 5*archives {
			t.Errorf("%s has %d rows", name, rows)
		}
	}
}

// pack packs a folder into a zip or tar archive, as its name asks, which may
// ask for compression too.
func pack(t runtest.T, path, folder string) {
	t.Helper()
	var file bytes.Buffer
	var w interface {
		AddFS(fs.FS) error
		Close() error
	} = zip.NewWriter(&file)
	if strings.Contains(path, ".tar") {
		w = tar.NewWriter(&file)
	}
	runtest.Must(t, w.AddFS(os.DirFS(folder)), w.Close())
	runtest.Write(t, path, file.String())
}

// Only damage to a column shows from outside whether it is read.
func TestOnlyTheColumnsThatAJobNeedsAreUnpacked(t *testing.T) {
	t.Chdir(t.TempDir())
	type row struct {
		Note   string `parquet:"note"`
		Puzzle string `parquet:"puzzle"`
		ID     int32  `parquet:"id"`
	}
	var rows []row
	puzzles := samples.Puzzles()
	for i := range 1000 {
		puzzle := puzzles[i%len(puzzles)]
		rows = append(rows, row{fmt.Sprintf("note %d.", i), puzzle.String(), int32(i)})
	}
	var file bytes.Buffer
	runtest.Must(t, parquet.Write(&file, rows, parquet.MaxRowsPerRowGroup(900)))
	damaged := bytes.Replace(file.Bytes(), []byte("note 950."), []byte("note 95!."), 1)
	runtest.Must(t, os.WriteFile("in.parquet", damaged, 0o600))

	config := pipeline.Config{
		Source: datasets.Source{Files: []string{"in.parquet"}},
		Output: results.Output{Path: "out.parquet"},
		Keep:   []string{"id"},
	}
	_, err := pipeline.Solve(t.Context(), config)
	runtest.Must(t, err)
	kept, err := parquet.ReadFile[row]("out.parquet")
	if err != nil || len(kept) != len(rows) || kept[950].ID != 950 || kept[950].Puzzle != rows[950].Puzzle {
		t.Errorf("%d rows come out, and %v", len(kept), err)
	}
	for _, err := range pipeline.Records(t.Context(), config.Source) {
		runtest.Must(t, err)
	}

	config.Keep = []string{"note"}
	_, solveErr := pipeline.Solve(t.Context(), config)
	_, checkErr := check.Run(t.Context(), check.Config{Source: config.Source})
	for job, err := range map[string]error{"solve with the column": solveErr, "check": checkErr} {
		if err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Errorf("%s gives %v", job, err)
		}
	}
}
