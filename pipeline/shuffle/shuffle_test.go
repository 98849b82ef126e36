package shuffle

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// sampleLines returns the header and the first records of the sample.
func sampleLines(t *testing.T, records int) []string {
	t.Helper()
	text, err := io.ReadAll(samples.Open())
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(string(text)))[:1+records]
}

func shuffled(t *testing.T, lines []string, config Config) ([]string, *Summary) {
	t.Helper()
	var out strings.Builder
	config.Source.Reader, config.Output.Writer = strings.NewReader(strings.Join(lines, "")), &out
	summary, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(out.String())), summary
}

func TestCopiesAreEquivalentAndKeepTheirColumns(t *testing.T) {
	const records, copies = 200, 3
	in := sampleLines(t, records)
	out, summary := shuffled(t, in, Config{Copies: copies, Seed: 5})
	if len(out) != 1+records*copies || out[0] != in[0] || summary.Records != records || summary.Written != records*copies {
		t.Fatalf("%d lines under %q, and the summary %+v", len(out), out[0], summary)
	}
	for i, line := range out[1:] {
		was, is := strings.SplitN(in[1+i/copies], ",", 3), strings.SplitN(line, ",", 3)
		original, puzzle, solution := gridtest.Grid(t, was[0]), gridtest.Grid(t, is[0]), gridtest.Grid(t, is[1])
		if puzzle == original || symmetry.Minlex(&puzzle) != symmetry.Minlex(&original) || !solution.Solves(&puzzle) || is[2][:3] != was[2][:3] {
			t.Fatalf("%q became %q", was, is)
		}
	}
}

func TestOnlyTheSeedChoosesTheCopies(t *testing.T) {
	in := sampleLines(t, 1000)
	want, _ := shuffled(t, in, Config{Seed: 5, Workers: 1})
	commented := slices.Insert(slices.Clone(in), 3, "# a comment\n")
	more, _ := shuffled(t, commented, Config{Seed: 5, Workers: 4, Copies: 2})
	other, _ := shuffled(t, in, Config{Seed: 6})
	for i := 1; i < len(want); i++ {
		if more[2*i-1] != want[i] || other[i] == want[i] {
			t.Fatalf("record %d: %q alone, %q as the first of two, %q with another seed", i, want[i], more[2*i-1], other[i])
		}
	}
}

func TestManyCopiesAllDiffer(t *testing.T) {
	const copies = sink.ChunkSize / 100 // more than a chunk of each
	in := sampleLines(t, 1)
	out, _ := shuffled(t, append(in, in[1]), Config{Copies: copies})
	slices.Sort(out)
	if distinct := len(slices.Compact(out)); len(out) != 1+2*copies || distinct != len(out) {
		t.Errorf("%d lines, %d of them distinct, want %d", len(out), distinct, 1+2*copies)
	}
}

func TestDamagedRecordsPassUnchanged(t *testing.T) {
	in := sampleLines(t, 40)
	in[20] = in[20][1:]
	in[21] = in[21][:100] + in[21][101:]
	in[22] = in[22][:82] + in[22][163:]
	var warnings []string
	out, summary := shuffled(t, in, Config{Copies: 2, Source: datasets.Source{Warn: func(w string) { warnings = append(warnings, w) }}})
	if len(out) != 1+2*38+2 || out[39] != in[20] || out[40] != in[21] || summary.Malformed != 2 {
		t.Fatalf("got\n%s\nand the summary %+v", out, summary)
	}
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], "stdin:21: ") || !strings.HasPrefix(warnings[1], "stdin:22: stored solution") {
		t.Errorf("got the warnings %q", warnings)
	}
	if out[41][81:86] != in[22][81:86] || out[41] == in[22] {
		t.Errorf("%q, which has no solution, became %q", in[22], out[41])
	}
	for _, line := range out[43:] {
		if puzzle, solution := gridtest.Grid(t, line[:81]), gridtest.Grid(t, line[82:163]); !solution.Solves(&puzzle) {
			t.Errorf("after the damage: %q", line)
		}
	}
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func TestEndlessCopiesStreamAndCanBeInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	written := 0
	out := writerFunc(func(p []byte) {
		if written += len(p); written > 2*sink.ChunkSize {
			interrupt()
		}
	})
	source := datasets.Source{Files: []string{samples.Puzzles()[0].String()}}
	if _, err := Run(ctx, Config{Source: source, Output: results.Output{Writer: out}, Copies: 1 << 60}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want an interruption", err)
	}
}

func BenchmarkShuffle(b *testing.B) {
	for _, name := range []string{"17-clue.txt", "kaggle.csv"} {
		b.Run(name, func(b *testing.B) {
			source := datasets.Source{Files: []string{testkit.Shared(b, "corpus/"+name)}}
			var written int64
			for b.Loop() {
				summary, err := Run(b.Context(), Config{Source: source, Output: results.Output{Writer: io.Discard}, Workers: 1})
				if err != nil {
					b.Fatal(err)
				}
				written += summary.Written
			}
			b.ReportMetric(float64(written)/b.Elapsed().Seconds(), "puzzles/s")
		})
	}
}

func TestEveryGridOfARecordChangesOrIsExcused(t *testing.T) {
	sample := strings.Split(strings.TrimSpace(sampleLines(t, 1)[1]), ",")
	fill := func(template, puzzle, solution string) string {
		return strings.NewReplacer("PUZZLE", puzzle, "SOLUTION", solution, "MASK", strings.Repeat("011", 27)).Replace(template)
	}
	plain, _ := shuffled(t, []string{sample[0] + "," + sample[1]}, Config{Seed: 3})
	want := strings.Split(strings.TrimSpace(plain[0]), ",")
	const chat = `{"messages":[{"role":"user","content":"Solve PUZZLE."},{"role":"assistant","content":"<answer>SOLUTION</answer>"}],"mask":"MASK","hint":"r1c2"}`
	for format, template := range map[string]string{
		"":    chat,
		"csv": "messages,mask,hint\n" + `"[{""role"":""user"",""content"":""Solve PUZZLE.""},{""role"":""assistant"",""content"":""<answer>SOLUTION</answer>""}]",MASK,r1c2`,
	} {
		config := Config{Seed: 3, Output: results.Output{Format: format}, AsIs: []string{"mask", "hint"}}
		got, _ := shuffled(t, []string{fill(chat, sample[0], sample[1])}, config)
		if want := fill(template, want[0], want[1]); strings.Join(got, "") != want+"\n" {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAColumnThatCannotMoveMustBeNamed(t *testing.T) {
	sample := strings.Split(sampleLines(t, 1)[1], ",")
	for name, value := range map[string]string{
		"reasoning": `"So r3c4 must be 5."`,
		"thought":   `"Only one gap is left in box 4."`,
		"mask":      `"` + strings.Repeat("011", 27) + `"`,
		"open":      "[" + strings.Repeat("true,", 80) + "false]",
		"weights":   "[" + strings.Repeat("0.25,", 80) + "0.5]",
		"steps":     "[[0,0,3],[0,1,4]]",
		"plan":      "[[3,4],[5,6]]",
		"order":     "[17,3,44]",
		"events":    `[{"kind":"place","cell":12,"digit":5}]`,
		"next_cell": "23",
		"guesses":   "977",
		"meta":      `{"steps":[[17,3,1]]}`,
	} {
		line := `{"puzzle":"` + sample[0] + `","` + name + `":` + value + `,"id":7}` + "\n"
		for _, format := range []string{"", "csv", "parquet"} {
			source := datasets.Source{Reader: strings.NewReader(line)}
			_, err := Run(t.Context(), Config{Source: source, Output: results.Output{Writer: io.Discard, Format: format}})
			if err == nil || !strings.Contains(err.Error(), `stdin:1: column "`+name+`"`) {
				t.Errorf("%s as %q: got %v", name, format, err)
			}
		}
		kept, _ := shuffled(t, []string{line}, Config{AsIs: []string{name}})
		all, _ := shuffled(t, []string{line}, Config{AsIs: []string{"all"}})
		dropped, _ := shuffled(t, []string{line}, Config{Output: results.Output{Drop: []string{name}}})
		puzzleEnd := len(`{"puzzle":"`) + len(sample[0])
		if kept[0] == line || kept[0][puzzleEnd:] != line[puzzleEnd:] || all[0] != kept[0] {
			t.Errorf("%s as it is: got %q and %q", name, kept, all)
		}
		if want := kept[0][:puzzleEnd] + `","id":7}` + "\n"; dropped[0] != want {
			t.Errorf("without %s: got %q, want %q", name, dropped, want)
		}
	}
}

func TestAnIDInAPromptIsNoGrid(t *testing.T) {
	sample := strings.Split(sampleLines(t, 1)[1], ",")
	bits := strings.Repeat("0110100110010110", 8)
	for word, isID := range map[string]bool{
		bits[:45]: true,
		bits[:64]: true,
		bits:      true,
		"3141592653589793238462643383279502884197169399375105820974944592": true,
		"31415926535a97932384626433b32795028841971c93993751058209749d4592": true,
		bits[:81]:      false, // a mask
		bits[:80]:      false,
		sample[1][:64]: false, // a solution that is cut short
	} {
		line := `{"prompt":"Task ` + word + `: solve ` + sample[0] + ` now"}` + "\n"
		var out strings.Builder
		source := datasets.Source{Reader: strings.NewReader(line)}
		_, err := Run(t.Context(), Config{Source: source, Output: results.Output{Writer: &out}})
		isCopied := strings.Contains(out.String(), word) && !strings.Contains(out.String(), sample[0])
		if isID && (err != nil || !isCopied) {
			t.Errorf("%s: got %q, %v", word, out.String(), err)
		}
		if !isID && (err == nil || !strings.Contains(err.Error(), `column "prompt"`)) {
			t.Errorf("%s: got %v, want a refusal", word, err)
		}
	}
}

func TestOriginalsStandBeforeTheSameCopies(t *testing.T) {
	lines := sampleLines(t, 2)
	copies, _ := shuffled(t, lines, Config{Copies: 2})
	got, summary := shuffled(t, lines, Config{Copies: 2, WithOriginal: true})
	if want := slices.Concat(lines[:2], copies[1:3], lines[2:3], copies[3:]); !slices.Equal(got, want) || summary.Written != 6 {
		t.Errorf("got %q, want %q", got, want)
	}
}
