package datasets_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
)

// repeated returns n records, which format is given a number, a puzzle and its
// solution for.
func repeated(format string, n int) string {
	var text strings.Builder
	for i := range n {
		p := pairs()[i%len(pairs())]
		fmt.Fprintf(&text, format, i, p.puzzle, p.solution)
	}
	return text.String()
}

// pastHead is more rows than detection looks at.
var pastHead = repeated("%[2]s,%[3]s\n", 500)

// firstError returns the error with which opening or reading ends.
func firstError(in io.Reader) error {
	r, err := datasets.NewReader(in, "f", datasets.Options{})
	if err != nil {
		return err
	}
	defer r.Close()
	for b := new(datasets.Block); err == nil; {
		err = r.Read(b, 1000)
	}
	return err
}

func TestDamagedCompressionIsAnError(t *testing.T) {
	for name, pack := range map[string]func(string) string{"gzip": gzipped, "zstd": zstded} {
		first, last := pack(pastHead), pack(expand("<p0>,<s0>\n"))
		for n := 1; n < len(last); n += 1 + n/12 {
			for _, text := range []string{first + last[:n], first + last[:len(last)-n]} {
				if err := firstError(strings.NewReader(text)); !strings.Contains(err.Error(), name+" stream is") {
					t.Errorf("%s cut to %d bytes: %v", name, len(text), err)
				}
			}
		}
		flipped := []byte(first)
		flipped[len(flipped)/2] ^= 0x10
		if err := firstError(strings.NewReader(string(flipped))); !strings.Contains(err.Error(), name+" stream is") {
			t.Errorf("%s with a flipped bit: %v", name, err)
		}
	}
}

func TestHugeZstdWindowIsRefused(t *testing.T) {
	const frame = "\x28\xB5\x2F\xFD\x00\xA8\x01\x00\x00" // empty, with a window of 2 GiB
	if err := firstError(strings.NewReader(frame)); !strings.Contains(err.Error(), "window over 128 MiB") {
		t.Error(err)
	}
}

func TestRecordsComeBeforeAFailure(t *testing.T) {
	cause := errors.New("disk on fire")
	r, err := datasets.NewReader(io.MultiReader(strings.NewReader(pastHead+"53..7"), iotest.ErrReader(cause)), "f", datasets.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if p := drain(r, 64); len(p.entries) != 500 || !errors.Is(p.err, cause) {
		t.Errorf("%d records, then %v", len(p.entries), p.err)
	}
}

// endless repeats a byte, and counts how often.
type endless struct {
	c byte
	n int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.c
	}
	e.n += len(p)
	return len(p), nil
}

func TestLimitsStopEndlessInput(t *testing.T) {
	list := "[" + repeated(`"%[2]s",`+"\n", 1000)
	for _, c := range []struct {
		head string
		then byte
		want string
	}{
		{"", '7', "f:1: the line is longer than the limit of 1 MiB"},
		{pastHead, '7', "f:501: the line is longer than the limit of 1 MiB"},
		{pastHead + `"`, 'a', "f:501: the line is longer than the limit of 1 MiB"},
		{strings.Repeat(expand("<g0>\n\n"), 800), ' ', "f:8001: the line is longer than the limit of 1 MiB"},
		{list + `"`, 'a', "f:1001: a JSON record is longer than the limit of 1 MiB…"},
		{list, '[', "f:1001: JSON is nested deeper than the limit of 64"},
	} {
		rest := &endless{c: c.then}
		if err := firstError(io.MultiReader(strings.NewReader(c.head), rest)); !matches(err.Error(), c.want) || rest.n > 5<<20 {
			t.Errorf("after %d bytes: %v, want %s", rest.n, err, c.want)
		}
	}
}

func TestSlowPipeGivesWhatItHas(t *testing.T) {
	in, out := io.Pipe()
	defer in.Close()
	more := make(chan bool)
	go func() {
		for _, part := range []string{"<p0>\n<p1>\n53.", "\n<p2>\n"} {
			_, _ = io.WriteString(out, expand(part))
			<-more
		}
		out.Close()
	}()
	r, err := datasets.NewReader(in, "f", datasets.Options{OnlyPuzzles: true})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	var b datasets.Block
	for range 2 {
		err := r.Read(&b, 1000)
		if b.Parse(); err != nil || len(b.Records) != 2 {
			t.Fatalf("%d records and %v, want 2", len(b.Records), err)
		}
		more <- true
	}
	if err := r.Read(&b, 1000); !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
}

func TestBlocksHoldWhatWasAskedFor(t *testing.T) {
	for _, text := range []string{expand("<p0>\n<p1>"), pastHead, expand("<g0>\n\n<g1>"), expand(`["<p0>","<p1>"]`)} {
		p := drain(open(t, text, datasets.Options{}), 1)
		for i, before := range p.before {
			if before > i+1 {
				t.Fatalf("%d records in %d blocks of one", before, i+1)
			}
		}
	}
}

func TestWhatComesAfterTheHead(t *testing.T) {
	for _, c := range []struct{ name, head, rest, want string }{
		{"reordered header", "puzzle,solution\n" + pastHead, "solution,puzzle\n<s0>,<p0>\n", "502:!this header orders… 503:!puzzle is in column 2…"},
		{"first good puzzle", strings.Repeat(expand("<x0>,<s0>\n"), 500), "<p1>,<s1>\n", "501:p1/s1"},
		{"first solution", "puzzle,solution\n" + repeated("%[2]s,\n", 1000), "<p1>,<s1>\n", "1002:p1/s1"},
		{"first sound solution", "puzzle,answer\n" + repeated("%[2]s,oops\n", 1000), "<p1>,<s1>\n", "1002:p1/s1"},
		{"unclosed quote", pastHead + "\"" + pastHead, "<p1>,<s1>\n", "1001:p1/s1"},
	} {
		p := drain(open(t, c.head+expand(c.rest), datasets.Options{}), 300)
		p.entries = p.entries[len(p.entries)-strings.Count(c.rest, "\n"):]
		if got := p.digest(); !matches(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestRangesFarIntoQuotedLines(t *testing.T) {
	testkit.Long(t)
	text := "id,puzzle,note\n" + repeated("%d,%[2]s,plain\n", 1000) + repeated("%d,%[2]s,\"a\n\"\"b\n,\"\"\n\"\n", 8000)
	testkit.Check(t, func(t *rapid.T) {
		checkRanges(t, text, datasets.Options{}, rapid.SliceOfN(rapid.IntRange(len(text)/2, len(text)), 1, 5).Draw(t, "cuts")...)
	})
}

// A meter counts what is read.
type meter struct {
	io.ReadSeeker
	n int
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.ReadSeeker.Read(p)
	m.n += n
	return n, err
}

func TestRangeAndSkipSeek(t *testing.T) {
	const row = 164
	text := strings.Repeat(pastHead, 40)
	in := &meter{ReadSeeker: strings.NewReader(text)}
	r, err := datasets.NewReader(in, "f", datasets.Options{})
	if err == nil {
		err = r.Range(10000*row-1, 19003*row)
	}
	if err == nil {
		err = r.Skip(datasets.Position{Offset: 19001 * row, Line: 9001})
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := drain(r, 10).digest(); got != "9002:p1/s1 9003:p2/s2" || in.n > len(text)/5 {
		t.Errorf("got %s after reading %d bytes of %d", got, in.n, len(text))
	}
	if err := open(t, text, datasets.Options{}).Skip(datasets.Position{Offset: int64(len(text) + 1)}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("skipping past the end: %v", err)
	}
}

func TestLayoutAnswers(t *testing.T) {
	l := open(t, expand("7\n,Puzzle,n\n0,<p0>,1\n"), datasets.Options{}).Layout()
	n, line := l.DeclaredCount()
	column, err := l.Column("puzzle")
	if got := fmt.Sprint(l.Columns(), n, line, column, err, l.PuzzleColumn(), l.SolutionColumn()); got != "[column1 Puzzle n] 7 1 1 <nil> 1 -1" {
		t.Error(got)
	}
	for text, want := range map[string]string{
		gzipped(expand(",puzzle,n\r\n5,<z1>,2")):  "true it is compressed with gzip",
		wide(true)(expand(",puzzle,m\n5,<p1>,2")): "false it is in UTF-16",
		expand("<g0>"): "false its grids take several lines each",
	} {
		other := open(t, text, datasets.Options{}).Layout()
		if got := fmt.Sprint(l.Matches(other), " ", other.Splittable()); got != want {
			t.Errorf("%s: %s, want %s", other, got, want)
		}
	}
}

func TestFieldsKeepTheirBytes(t *testing.T) {
	for text, want := range map[string]string{
		"a,b,puzzle,c\n d\xe9j\xe0 ,\"x,\"\"y\"\"\r\nz\",<p0>\n":         `[" d\xe9j\xe0 " "x,\"y\"\r\nz" "p0" ""]`,
		"name puzzle note\nEaster  Monster <p0> very hard\n":             `["Easter  Monster" "p0" "very hard"]`,
		`{"a":"\u00e9\n","b":[1, 2],"c":null,"d":-1.50,"puzzle":"<p0>"}`: `["é\n" "[1, 2]" "" "-1.50" "p0"]`,
	} {
		fields := drain(open(t, expand(text), datasets.Options{}), 1<<10).entries[0].Fields
		for i := range fields {
			fields[i] = nameOf(fields[i])
		}
		if got := fmt.Sprintf("%q", fields); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestZerosIsOnlyForOneFieldWithZeros(t *testing.T) {
	for text, want := range map[string]bool{"<z0>": true, `["<z0>"]`: true, `"<z0>"`: true, "<p0>": false, "<s0>": false, "<c0>": false, "<a0>": false} {
		if got := drain(open(t, expand(text), datasets.Options{}), 10).entries[0].Zeros; got != want {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func TestDetectionSeesOneOddLineAmongMany(t *testing.T) {
	plain, solved := repeated("%[2]s\n", 200), repeated("%[2]s,%[3]s\n", 150)
	for text, want := range map[string]string{
		plain + plain:                                    "one puzzle a line",
		plain + "<p0>,<s0>\n" + plain:                    "CSV, puzzle in column 1, solution in column 2",
		plain + "<p0>,<s0>":                              "CSV, puzzle in column 1, solution in column 2",
		"puzzle,a\n" + solved + "a,puzzle\n" + solved:    "f:152: this header orders its columns differently",
		"puzzle,solution\n" + solved + "solution,puzzle": "f:152: this header orders its columns differently",
	} {
		r, err := datasets.NewReader(strings.NewReader(expand(text)), "f", datasets.Options{})
		got := fmt.Sprint(err)
		if err == nil {
			got = r.Layout().String()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
