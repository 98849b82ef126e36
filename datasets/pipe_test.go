package datasets_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
)

// A slowPipe pauses between its parts. In a [synctest] bubble that takes no time.
type slowPipe struct {
	parts []string
	pause time.Duration
	given int // the parts that have been read to their end
}

func (p *slowPipe) Read(buffer []byte) (int, error) {
	for p.parts[p.given] == "" {
		if p.given == len(p.parts)-1 {
			return 0, io.EOF
		}
		time.Sleep(p.pause)
		p.given++
	}
	n := copy(buffer, p.parts[p.given])
	p.parts[p.given] = p.parts[p.given][n:]
	return n, nil
}

func readAll(in io.Reader, opts datasets.Options) pass {
	r, err := datasets.NewReader(in, "f", opts)
	if err != nil {
		return pass{err: err}
	}
	return drain(r, 100)
}

// checkPace reads a text from a pipe that pauses at some offsets. It must give the records
// of a file. It may fail instead only where it has answered before the head had come:
// then the rest may show another layout, or JSON that is damaged in the file too.
func checkPace(t *testing.T, text string, opts datasets.Options, cuts ...int) (failure string) {
	synctest.Test(t, func(*testing.T) {
		in, start := &slowPipe{pause: time.Second}, 0
		for _, cut := range append(slices.Sorted(slices.Values(cuts)), len(text)) {
			in.parts, start = append(in.parts, text[start:cut]), cut
		}
		want, got := readAll(strings.NewReader(text), opts), readAll(in, opts)
		time.Sleep(time.Minute) // for a read that was not waited for
		sameRecords := slices.EqualFunc(got.entries, want.entries, func(a, b entry) bool {
			return a.Line == b.Line && a.Puzzle == b.Puzzle
		})
		hasFaults := slices.ContainsFunc(want.entries, func(e entry) bool { return e.Err != "" })
		endsMalformed := len(got.entries) > 0 && got.entries[len(got.entries)-1].Err != ""
		switch {
		case want.err != nil && (got.err != nil || !slices.ContainsFunc(got.entries, func(e entry) bool { return e.Err == "" })):
		case got.err != nil && strings.Contains(got.err.Error(), "the pipe paused") && mayAnswerEarly(got.err, opts):
		case got.err != nil && strings.Contains(got.err.Error(), "JSON is damaged") && len(got.entries) > 0 && hasFaults:
		case want.err != nil && sameRecords && endsMalformed: // both end on the same damage
		case got.err != nil || want.err != nil || !sameRecords:
			failure = fmt.Sprintf("paused at %v, got %s\nwant %s\nin:\n%s", cuts, got.digest(), want.digest(), text)
		}
	})
	return failure
}

// mayAnswerEarly reports whether the layout that an error names is one to start early on.
func mayAnswerEarly(err error, opts datasets.Options) bool {
	isDeclared := strings.Contains(err.Error(), "JSON") || strings.Contains(err.Error(), "with header")
	return isDeclared || opts.OnlyPuzzles || opts.EveryLine || opts.Format != "" || opts.NotSolution != nil
}

func TestThePaceOfAPipeChangesNoRecord(t *testing.T) {
	files := slices.Concat(tableFiles, gridFiles, jsonFiles, textFiles, modelFiles, programFiles, refusals, textRefusals)
	testkit.Check(t, func(rt *rapid.T) {
		for range 3 {
			f := rapid.SampledFrom(files).Draw(rt, "file")
			text := expand(f.text)
			cuts := rapid.SliceOfN(rapid.IntRange(0, len(text)), 0, 2).Draw(rt, "pauses")
			cuts = append(cuts, strings.Index(text, "\n")+1)
			f.opts.OnlyPuzzles = rapid.Bool().Draw(rt, "only puzzles")
			if failure := checkPace(t, text, f.opts, cuts...); failure != "" {
				rt.Fatalf("%s: %s", f.name, failure)
			}
		}
	})
}

func TestAnyLayoutMayFollowBareLines(t *testing.T) {
	files := slices.Concat(tableFiles, gridFiles, jsonFiles, textFiles, modelFiles, programFiles)
	testkit.Check(t, func(rt *rapid.T) {
		bare := rapid.SampledFrom([]string{"<p3>\n", "<a3>\n", "<c3>\n"}).Draw(rt, "bare line")
		gap := rapid.SampledFrom([]string{"", "\n", "\n\n", "# more\n"}).Draw(rt, "gap")
		f := rapid.SampledFrom(files).Draw(rt, "file")
		text := expand(bare + gap + f.text)
		cuts := []int{len(expand(bare)), len(expand(bare + gap))}
		if failure := checkPace(t, text, datasets.Options{OnlyPuzzles: true}, cuts...); failure != "" {
			rt.Fatalf("%s: %s", f.name, failure)
		}
	})
}

func FuzzPipe(f *testing.F) {
	for _, seed := range slices.Concat(jsonFiles, textFiles) {
		f.Add(seed.text, uint16(strings.Index(expand(seed.text), "\n")+1))
	}
	f.Fuzz(func(t *testing.T, template string, cut uint16) {
		text := expand(template[:min(len(template), 2000)])
		if failure := checkPace(t, text, datasets.Options{OnlyPuzzles: cut%2 == 0}, min(int(cut), len(text))); failure != "" {
			t.Fatal(failure)
		}
	})
}

func TestWhatAPausedPipeGivesAtOnce(t *testing.T) {
	const waits = "waits"
	solving := datasets.Options{OnlyPuzzles: true}
	grading := datasets.Options{NotSolution: []string{"reply"}}
	for _, c := range []struct {
		first, rest, atOnce, whole string
		opts                       datasets.Options
	}{
		{first: "<p0>\n", rest: "<p1>\n", atOnce: "1:p0", whole: "1:p0 2:p1", opts: solving},
		{first: "<p0>\n", rest: "<s0>\n<p1>\n<s1>\n", atOnce: "1:p0", whole: "1:p0 3:p1/s1", opts: solving},
		{first: "<p0>\n", rest: "<g0>\nSolved:\n<S0>\n<p1>\n<g1>\nSolved:\n<S1>\n", atOnce: "1:p0", whole: "1:p0 21:p1/s1", opts: solving},
		{first: "<p0>\n\n", rest: "Solve <p2> and <p3>", atOnce: "1:p0", whole: "1:p0 3:p2 3:p3", opts: solving},
		{first: "<p0>\n", rest: "<s0>\n<p1>\n<s1>\n", atOnce: waits, whole: "1:p0/s0 3:p1/s1"},
		{first: "id,puzzle\n1,<p0>\n", rest: "2,<p1>\n", atOnce: "2:p0", whole: "2:p0 3:p1"},
		{first: "qz: <p0>\n", rest: "sn: <s0>\npd: <s0>\n" + each("qz: <p#>\nsn: <s#>\npd: <s#>\n"), atOnce: waits, whole: "1:p0/s0 4:p0/s0 7:p1/s1"},
		{first: "Puzzle 1:\n" + expand("<g0>")[:10], rest: expand("<g0>")[10:], atOnce: waits, whole: "2:p0 +1"},
		{first: "<a0>\n", rest: "<A0>\n<a1>\n<A1>\n", atOnce: "1:p0", whole: "1:p0 3:p1/s1", opts: solving},
		{first: "<g0>\n\n", rest: "<S0>\n", atOnce: waits, whole: "1:p0/s0"},
		{first: "<g0>\n\n", rest: "<g1>\n", atOnce: waits, whole: "1:p0 11:p1"},
		{first: `{"puzzle":"<x0>","reply":"no"}` + "\n", rest: `{"puzzle":"<p1>","reply":"<s1>"}`, atOnce: "1:!…80 cells…", whole: "1:!… 2:p1", opts: grading},
		{first: `{"prompt":"Hello","reply":"<s0>"}` + "\n", rest: `{"prompt":"Solve <p1>","reply":"<s1>"}`, atOnce: "1:!…", whole: "1:!… 2:p1", opts: grading},
		{first: `{"puzzle": "53` + "\n", rest: `{"puzzle":"<p1>","reply":"<s1>"}`, atOnce: "1:!…", whole: "1:!… 2:p1", opts: grading},
		{first: "oops\n", rest: `{"prompt":"Solve <p1>","reply":"<s1>"}`, atOnce: "1:!…", whole: "1:!… 2:p1", opts: grading},
		{first: "puzzle,reply\n", rest: "<p1>,<s1>\n", atOnce: waits, whole: "2:p1", opts: grading},
		{first: "puzzle,reply\noops,no\n", rest: "<p1>,<s1>\n", atOnce: "2:!…", whole: "2:!… 3:p1", opts: grading},
		{first: "<x0>,<s0>\n", rest: "<p1>,<s1>\n", atOnce: "1:!…", whole: "1:!… 2:p1", opts: datasets.Options{NotSolution: []string{"2"}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			in, start := &slowPipe{parts: []string{expand(c.first), expand(c.rest)}, pause: time.Hour}, time.Now()
			r, err := datasets.NewReader(in, "f", c.opts)
			if err != nil {
				t.Fatalf("%s: %v", c.first, err)
			}
			var early pass
			whole := drain(r, 1, func(b *datasets.Block, i int) {
				if time.Since(start) < time.Second {
					early.entries = append(early.entries, entryOf(b, i))
				}
			})
			if got := early.digest(); !matches(got, strings.TrimPrefix(c.atOnce, waits)) || !matches(whole.digest(), c.whole) {
				t.Errorf("%s: got %q at once, want %q; got %q in all, want %q", c.first, got, c.atOnce, whole.digest(), c.whole)
			}
		})
	}
}

func TestSolutionsThatTrickleInAreNoPuzzles(t *testing.T) {
	text := expand(each("<p#>\n<s#>\n") + "<p2>\n<s2>\n")
	synctest.Test(t, func(t *testing.T) {
		in := &slowPipe{parts: slices.Collect(strings.Lines(text)), pause: time.Second}
		if got := readAll(in, datasets.Options{OnlyPuzzles: true}).digest(); got != "1:p0 3:p1/s1 5:p2/s2" {
			t.Errorf("got %s", got)
		}
	})
}

// The program writes each line only when it has had the answer to the last.
func TestBareLinesAreAnsweredOneByOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in := &slowPipe{pause: time.Hour}
		for _, line := range []string{"<p0>", "oops", "<x1>", "<s2>", "<p3>"} {
			in.parts = append(in.parts, expand(line+"\n"))
		}
		start := time.Now()
		r, err := datasets.NewReader(in, "f", datasets.Options{OnlyPuzzles: true})
		if err != nil {
			t.Fatal(err)
		}
		got := drain(r, 1, func(b *datasets.Block, i int) {
			if line := b.Records[i].Line; time.Since(start) > time.Duration(line-1)*time.Hour+time.Second {
				t.Errorf("line %d waited for the next", line)
			}
		})
		if !matches(got.digest(), "1:p0 2:!… 3:!… 4:s2 5:p3") {
			t.Errorf("got %s", got.digest())
		}
	})
}

func TestALongReplySpoilsOnlyItself(t *testing.T) {
	oneLine, manyLines := strings.Repeat(`Hm, \"no\". `, 500_000), strings.Repeat("Hm, \"\"no\"\".\n", 30_000)
	for _, c := range []struct{ head, record, reply, tail string }{
		{"", `{"reply":"%s","puzzle":"%s"}` + "\n", oneLine, ""},
		{"[", `{"reply":"%s",` + "\n" + `"puzzle":"%s"},`, oneLine, "]"},
		{`{"all":[`, `{"reply":"%s","puzzle":"%s"},`, oneLine, "]}"},
		{"reply,puzzle\n", "\"%s\",%s\n", strings.Repeat("a, ", 500_000), ""},
		{"reply,puzzle\n", "\"%s\",%s\n", manyLines, ""},
	} {
		for _, long := range []int{0, 599} {
			text, lastLine := c.head, int64(0)
			for i, p := range pairs()[:601] {
				if i == long {
					p.solution = c.reply
				}
				if i == 600 {
					lastLine = int64(strings.Count(text, "\n") + 1)
				}
				text += fmt.Sprintf(c.record, p.solution, p.puzzle)
			}
			text += c.tail
			var unreadable []int
			n := 0
			got := drain(open(t, text, datasets.Options{NotSolution: []string{"reply"}}), 100, func(b *datasets.Block, i int) {
				if b.AppendAnswersTo(nil, datasets.Board{}, i, 0)[0].Err != nil {
					unreadable = append(unreadable, n)
				}
				n++
			})
			all := slices.EqualFunc(got.entries, pairs()[:601], func(e entry, p pair) bool { return e.Puzzle == p.puzzle })
			if !all || !slices.Equal(unreadable, []int{long}) || got.err != nil || got.entries[600].Line != lastLine {
				t.Errorf("%q, with reply %d long: %d records, %v unreadable, %v", c.record, long, n, unreadable, got.err)
			}
		}
	}
}

func TestJSONByColumnResumesWhereTheDocumentDid(t *testing.T) {
	text := expand("{\"puzzle\":[\"<p0>\",\n\"<p1>\",\n\"<p2>\"],\n\"solution\":[\"<s0>\",\"<s1>\",\"<s2>\"]}")
	r := open(t, text, datasets.Options{})
	// A checkpoint of the second release, which read the puzzles without their solutions.
	if err := r.Skip(datasets.Position{Offset: int64(strings.Index(text, ",")), Nesting: "oL"}); err != nil {
		t.Fatal(err)
	}
	if got := drain(r, 1).digest(); got != "2:p1/s1 3:p2/s2" {
		t.Errorf("got %s", got)
	}
}
