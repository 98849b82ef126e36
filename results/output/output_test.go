package output

import (
	"strings"
	"testing"

	"github.com/gridmill/gridmill/results/column"
)

func TestChoose(t *testing.T) {
	for _, c := range []struct{ name, path, want string }{
		{"", "", "csv"}, {"", "a.out", "csv"}, {"", "a.txt", "csv"}, {"", "a.TSV.gz", "tsv"}, {"", "a.json", "json"},
		{"jsonl", "a.json", "jsonl"}, {"csv", "a.xlsx", "csv"},
		{"", "a.pdf", "cannot write rows as .pdf"}, {"", "a.html", "cannot write rows as .html"}, {"", "a.tar.gz", "as .tar"},
		{"cvs", "", `unknown format "cvs"`},
	} {
		format, err := Choose("rows", c.name, c.path, RowFormats()...)
		if err == nil && format.Name != c.want || err != nil && (!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q to %s: got %v, %v; want %s", c.name, c.path, format, err, c.want)
		}
	}
}

func encode(t *testing.T, format string, table Table, cells ...string) string {
	t.Helper()
	e, err := Lookup(format).NewEncoder(table)
	if err != nil {
		t.Fatal(err)
	}
	text, err := e.Append(e.Head, &column.Row{File: "\r"}, func(i int) []byte { return []byte(cells[i]) })
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTerminalGetsNoControlCharacters(t *testing.T) {
	fields, err := Fields([]string{"file"}, []Field{{Name: "\a"}})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := encode(t, "csv", Table{Fields: fields, Terminal: true}, "\x1b[2J"), `file,\a`+"\n"+`\r,\x1b[2J`+"\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONKeepsTheTypesOfCells(t *testing.T) {
	var fields []Field
	for i, kind := range []column.Type{column.Text, column.Integer, column.Float, column.Float, column.Boolean, column.JSON} {
		fields = append(fields, Field{Name: string(rune('a' + i)), Type: kind, Cell: i})
	}
	got := encode(t, "jsonl", Table{Fields: fields}, "1", "2", "NaN", "", "true", "[1,\n 2]")
	if want := `{"a":"1","b":2,"c":"NaN","d":null,"e":true,"f":[1,2]}` + "\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
