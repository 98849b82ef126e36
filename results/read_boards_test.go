package results

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// firstRow reads that of a file.
func firstRow(t *testing.T, file []byte) *Row {
	t.Helper()
	r, err := NewReader(bytes.NewReader(file), "rows")
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	row, err := r.Read()
	if err != nil {
		t.Fatal(err)
	}
	return row
}

func TestAnOffsetIsReadFromAPuzzleWithoutANine(t *testing.T) {
	puzzle := solver.Grid{0: 2, 1: 2, 40: 8}
	fields, err := output.Fields([]string{"puzzle", "solution", "status"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, offset := range []int{-1, 0, 1, 2} {
		table := output.Table{Fields: fields, CellOffset: &offset}
		encoder, err := output.Lookup("npz").NewEncoder(table)
		if err != nil {
			t.Fatal(err)
		}
		written := Row{Puzzle: new(puzzle.Board()), Result: &solver.Result{Status: solver.Invalid}}
		encoded, _ := encoder.Append(nil, &written, nil)
		var file bytes.Buffer
		w, _ := encoder.Assemble(&file)
		if _, err := w.Write(encoded); err != nil {
			t.Fatal(err)
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		if got := firstRow(t, file.Bytes()).Puzzle; !got.Equal(puzzle.Board()) {
			t.Errorf("with offset %d, got %s, want %s", offset, got, puzzle)
		}
	}
}

func TestAPuzzleAloneHasTheSymbolsOfAnInput(t *testing.T) {
	for givens, want := range map[string]string{
		"12AG": "",
		"02AF": "0123456789ABCDEF",
		"12ag": "123456789abcdefg",
		"ABHP": "ABCDEFGHIJKLMNOP",
	} {
		puzzle := givens + strings.Repeat(".", 256-len(givens))
		row := firstRow(t, []byte("puzzle,status\n"+puzzle+",multiple\n"))
		if got := row.AppendBoard(nil, row.Puzzle, false); row.Symbols != want || string(got) != puzzle {
			t.Errorf("%s is read as %s in the symbols %q, want %q", givens, got, row.Symbols, want)
		}
	}
}
