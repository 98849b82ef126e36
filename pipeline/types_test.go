package pipeline_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
)

// lateValues has, for each column of a JSON file, the value of every record but the
// last, that of the last, and what both are once the column has one type.
var lateValues = map[string]struct{ early, late, parquet, npz string }{
	"code":     {`7`, `"007"`, `["7","007"]`, `["7","007"]`},
	"big":      {`1`, `9007199254740993`, `[1,9007199254740993]`, `[1,9007199254740993]`},
	"mixed":    {`0.5`, `9007199254740993`, `["0.5","9007199254740993"]`, `["0.5","9007199254740993"]`},
	"huge":     {`1`, `18446744073709551617`, `["1","18446744073709551617"]`, `["1","18446744073709551617"]`},
	"half":     {`2`, `2.5`, `[2,2.5]`, `[2,2.5]`},
	"count":    {`-1`, `null`, `[-1,null]`, `[-1,"NaN"]`},
	"note":     {`""`, `null`, `["",null]`, `["",""]`},
	"flag":     {`false`, `null`, `[false,null]`, `[false,false]`},
	"nothing":  {`null`, `3`, `[null,3]`, `["NaN",3]`},
	"anything": {`true`, `[1]`, `["true","[1]"]`, `["true","[1]"]`},
}

func TestTypesAreDecidedOnTheWholeInput(t *testing.T) {
	t.Chdir(t.TempDir())
	const records = 1000 // far more than the head that detection sees
	var early, late string
	var names []string
	for name, values := range lateValues {
		early += fmt.Sprintf(",%q:%s", name, values.early)
		late += fmt.Sprintf(",%q:%s", name, values.late)
		names = append(names, name)
	}
	start := fmt.Sprintf(`{"puzzle":%q`, samples.Puzzles()[0].String())
	text := strings.Repeat(start+early+"}\n", records-1) + start + late + "}\n"

	for _, path := range []string{"records.parquet", "records.npz", "kept.parquet", "kept.npz"} {
		pipe, out := datasets.Source{Reader: strings.NewReader(text)}, results.Output{Path: path}
		var err error
		if strings.HasPrefix(path, "kept") {
			out.Columns = []string{"puzzle"}
			_, err = pipeline.Solve(t.Context(), pipeline.Config{Source: pipe, Output: out, Keep: names})
		} else {
			_, err = filter.Run(t.Context(), filter.Config{Source: pipe, Output: out})
		}
		runtest.Must(t, err)
		objects, isNPZ := objectsIn(t, path), strings.HasSuffix(path, ".npz")
		want := map[string]string{}
		for name, values := range lateValues {
			want[name] = values.parquet
			if isNPZ {
				want[name] = values.npz
			}
		}
		if isNPZ {
			want["note_is_null"], want["flag_is_null"] = "[false,true]", "[false,true]"
		}
		for name, want := range want {
			got, err := json.Marshal([]any{objects[0][name], objects[records-1][name]})
			if err != nil || string(got) != want {
				t.Errorf("%s: column %s has %s, want %s (%v)", path, name, got, want, err)
			}
		}
		if len(objects[0]) != 1+len(want) {
			t.Errorf("%s starts with %v", path, objects[0])
		}
	}
}

func TestColumnsInAnotherOrderKeepTheirTypes(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, extension := range []string{".parquet", ".npz", ".jsonl"} {
		a, b, all := "a"+extension, "b"+extension, "all"+extension
		label(t, a, samples.Puzzles()[:3], "puzzle", "clues", "se_rating", "steps", "level", "minlex")
		label(t, b, samples.Puzzles()[3:6], "minlex", "level", "steps", "se_rating", "clues", "puzzle")
		_, err := filter.Run(t.Context(), filter.Config{Source: fileSource(a, b), Output: results.Output{Path: all}})
		runtest.Must(t, err)
		if got, want := objectsIn(t, all), append(objectsIn(t, a), objectsIn(t, b)...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s has %v, want %v", all, got, want)
		}
	}
}

func TestKeptValuesOfJSONStayAsTheyAre(t *testing.T) {
	const values = `"id":7,"code":"007","none":null,"list":[1,"2"],"empty":""}` + "\n"
	line := fmt.Sprintf(`{"puzzle":%q,`, samples.Puzzles()[0].String()) + values
	var got strings.Builder
	_, err := pipeline.Solve(t.Context(), pipeline.Config{
		Source: datasets.Source{Reader: strings.NewReader(line)},
		Output: results.Output{Writer: &got, Format: "jsonl", Columns: []string{"puzzle"}},
		Keep:   []string{"id", "code", "none", "list", "empty"},
	})
	if err != nil || got.String() != line {
		t.Errorf("got %q, %v; want %q", got.String(), err, line)
	}
}

func TestKeepingAllLosesNoLateColumn(t *testing.T) {
	start := fmt.Sprintf(`{"puzzle":%q`, samples.Puzzles()[0].String())
	text := strings.Repeat(start+"}\n", 2000) + start + `,"late":1}` + "\n"
	_, err := pipeline.Solve(t.Context(), pipeline.Config{
		Source: datasets.Source{Reader: strings.NewReader(text)},
		Output: results.Output{Writer: new(strings.Builder)},
		Keep:   []string{"all"},
	})
	if err == nil || !strings.Contains(err.Error(), ":2001: ") {
		t.Errorf("got %v, want an error for the last line", err)
	}
}

func TestARemarkInTheCellOfAGridIsConvertedToo(t *testing.T) {
	cell := samples.Puzzles()[0].String() + " ED=1.2"
	var got strings.Builder
	_, err := filter.Run(t.Context(), filter.Config{
		Source: datasets.Source{Reader: strings.NewReader("id,puzzle\n1," + cell + "\n")},
		Output: results.Output{Writer: &got, Format: "jsonl"},
	})
	if want := `{"id":"1","puzzle":"` + cell + `"}` + "\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v; want %q", got.String(), err, want)
	}
}

func TestAFormatOfOnlyGridsStopsAtARemark(t *testing.T) {
	const puzzle, solution = "...2.4..1.....1.", "3142243113244213"
	stops := map[string]bool{
		puzzle + " ED=1.2," + solution:      true,
		puzzle + "," + solution + " ED=1.2": true,
		puzzle + " ," + solution:            false,
	}
	for record, want := range stops {
		for _, format := range []string{"grid", "npz"} {
			text := "puzzle,solution\n" + puzzle + "," + solution + "\n" + record + "\n"
			_, err := filter.Run(t.Context(), filter.Config{
				Source: datasets.Source{Reader: strings.NewReader(text)},
				Output: results.Output{Writer: new(strings.Builder), Format: format},
			})
			named := strings.Contains(fmt.Sprint(err), `:3: `+format+` has no place for the remark "ED=1.2"`)
			if named != want || !want && err != nil {
				t.Errorf("%s as %s: got %v", record, format, err)
			}
		}
	}
}
