package serve

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver/gridtest"
)

// The tests in python/tests hold each call against the command. These need only Go.

const (
	puzzle   = "..165.2....2....1.....3.8..9..17....5....8...........7.....4681....6.3...28......"
	solution = "891657243362489715475231869936172458517348926284596137753924681149865372628713594"
	puzzles  = `"inputs":[{"name":"puzzles"}]`
)

func ask(options string, rows int, body string) string {
	return fmt.Sprintf(`{%s,"rows":%d,"size":%d}`+"\n%s", options, rows, len(body), body)
}

func replyTo(t *testing.T, requests string) string {
	t.Helper()
	var out bytes.Buffer
	if err := Run(t.Context(), strings.NewReader(requests), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestReplies(t *testing.T) {
	given, solved := gridtest.Grid(t, puzzle), gridtest.Grid(t, solution)
	path := filepath.Join(t.TempDir(), "a.csv")
	if err := os.WriteFile(path, []byte("id,puzzle\n007,"+puzzle), 0o600); err != nil {
		t.Fatal(err)
	}
	file := base64.StdEncoding.EncodeToString([]byte(path))
	for name, c := range map[string]struct{ request, want string }{
		"lists": {
			ask(`"call":"solve","columns":["solution","status"],`+puzzles, 2, puzzle+"\xff\xff"),
			`{"rows":2,"lists":[["` + solution + `",null],["unique","malformed"]]}` + "\n" +
				`{"warnings":["puzzles[1] is empty"]}`,
		},
		"arrays": {
			ask(`"call":"solve","columns":["puzzle","solution"],"cells":81,"inputs":[{"cells":81}]`, 1, string(given[:])),
			`{"rows":1,"lists":[]}` + "\n" + string(solved[:]) + "{}",
		},
		"sizes": {
			ask(`"call":"solve","columns":["solution"],`+puzzles, 2, "...2.4..1.....1.\xff"+puzzle+"\xff"),
			`[["3142243113244213","` + solution + `"]]`,
		},
		"arrays of 4×4": {
			ask(`"call":"generate","seed":1,"count":1,"cells":16,"columns":["solution"]`, 0, ""),
			"\x03\x04\x02\x01\x02\x01\x03\x04\x01\x02\x04\x03\x04\x03\x01\x02{}",
		},
		"rate": {ask(`"call":"rate",`+puzzles, 1, puzzle+"\xff"), `["diabolical"]`},
		"grade": {
			ask(`"call":"grade","inputs":[{},{}]`, 1, puzzle+"\xffIt is "+solution+".\xff"),
			`[[true],[true],[true],[1.0],[true],["unique"]]`,
		},
		"shuffle":  {ask(`"call":"shuffle","copies":2,`+puzzles, 1, puzzle+"\xff"), `["unique","unique"]`},
		"generate": {ask(`"call":"generate","seed":81,"count":1`, 0, ""), puzzle},
		"read":     {ask(`"call":"read","files":["`+file+`"]`, 0, ""), `[["` + puzzle + `"],["007"]]`},
	} {
		if got := replyTo(t, c.request); !strings.Contains(got, c.want) {
			t.Errorf("%s: got\n%q, want\n%q", name, got, c.want)
		}
	}
}

func TestManyRowsKeepTheirOrder(t *testing.T) {
	const rows = 20_000 // more than are read ahead
	request := ask(`"call":"solve","columns":["line"],`+puzzles, rows, strings.Repeat(puzzle+"\xff", rows))
	next := 1
	for line := range strings.Lines(replyTo(t, request)) {
		var block struct{ Lists [][]int }
		if err := json.Unmarshal([]byte(line), &block); err != nil {
			t.Fatal(err)
		}
		for _, got := range slices.Concat(block.Lists...) {
			if got != next {
				t.Fatalf("got row %d, want %d", got, next)
			}
			next++
		}
	}
	if next != rows+1 {
		t.Errorf("got %d rows, want %d", next-1, rows)
	}
}

func TestAnErrorLeavesTheNextRequestWhole(t *testing.T) {
	good := ask(`"call":"solve",`+puzzles, 1, puzzle+"\xff")
	bad := ask(`"call":"solve","solver":"oracle",`+puzzles, 1, puzzle+"\xff")
	got := replyTo(t, bad+good)
	if !strings.Contains(got, `{"error":"unknown solver`) || !strings.HasSuffix(got, replyTo(t, good)) {
		t.Errorf("got %s", got)
	}
}
