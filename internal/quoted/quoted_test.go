package quoted_test

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/quoted"
)

func TestEnds(t *testing.T) {
	for _, test := range []struct {
		text         string
		cell, inJSON int
	}{
		{`""`, 2, 2},
		{`"a","b"`, 3, 3},
		{`"a""b",`, 6, 3},
		{`"a\"b",`, 4, 6},
		{`"a\\",`, 5, 5},
		{`"a""`, -1, 3},
		{`"a\"`, 4, -1},
	} {
		cell, inJSON := quoted.CellEnd([]byte(test.text), 0), quoted.StringEnd([]byte(test.text), 0)
		if cell != test.cell || inJSON != test.inJSON {
			t.Errorf("%s ends at %d as a cell and %d in JSON, want %d and %d", test.text, cell, inJSON, test.cell, test.inJSON)
		}
	}
}

func TestRows(t *testing.T) {
	want := []string{"a\n", "\"b\n\"\"\n\",c\r\n", strings.Repeat("d", 40) + "\n", "e"}
	rows := quoted.Rows{Text: bufio.NewReaderSize(strings.NewReader(strings.Join(want, "")), 16), Cells: true}
	for i, row := range want {
		if got, err := rows.Next(); string(got) != row || errors.Is(err, io.EOF) != (i == len(want)-1) {
			t.Errorf("got %q and %v, want %q", got, err, row)
		}
	}
	if rows.Lines != 5 {
		t.Errorf("counted %d line ends, want 5", rows.Lines)
	}
}
