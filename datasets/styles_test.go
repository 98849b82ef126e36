package datasets_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
)

// A style is one way to save puzzles, with LF for line ends.
type style struct {
	head, between, tail string
	record              func(i int, p pair) string
	stored              bool
	// gapless says that nothing shows where a grid ends, so that one without a row spoils the next.
	gapless bool
}

func pick[T any](t *rapid.T, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t, label)
}

func tableStyle(t *rapid.T) style {
	sep, blank := pick(t, "separator", ",", ";", "\t", ":", "|", " "), pick(t, "blank", ".", "0", "_", "-", "*", "x", "X")
	wrap := pick(t, "wrapper", "%s", "%s", `"%s"`, "'%s", `="%s"`, " %s ")
	notes := []string{"easy", "a#b", "d\xe9j\xe0", `"a` + sep + `b"`, `"say ""hi"""`}
	if sep != " " && rapid.Bool().Draw(t, "quoted line ends") {
		notes = append(notes, "\"two\nlines\"", "\"\n"+sep+"\"\"\n\n\"")
	}
	names := slices.DeleteFunc(rapid.Permutation([]string{"id", "puzzle", "solution", "rating", "note"}).Draw(t, "columns"),
		func(name string) bool { return name != "puzzle" && rapid.Bool().Draw(t, "without "+name) })
	s := style{stored: slices.Contains(names, "solution")}
	s.head = pick(t, "title", "", "", "My best puzzles\n\n", "# made in 2026\n", "\n")
	if rapid.Bool().Draw(t, "header") {
		s.head += pick(t, "case", strings.ToLower, strings.ToUpper)(strings.Join(names, sep)) + "\n"
	}
	s.between = pick(t, "between", "", "", "\n", "# next\n")
	s.record = func(i int, p pair) string {
		var fields []string
		for _, name := range names {
			fields = append(fields, map[string]string{
				"id": fmt.Sprint(i), "rating": fmt.Sprintf("%d.5", i%12), "note": notes[i%len(notes)],
				"puzzle": fmt.Sprintf(wrap, blanks(p.puzzle, blank)), "solution": fmt.Sprintf(wrap, p.solution),
			}[name])
		}
		return strings.Join(fields, sep) + "\n"
	}
	return s
}

func cellStyle(t *rapid.T) style {
	sep := pick(t, "separator", ",", ";", "\t", " ", ", ")
	blank := pick(t, "blank", "0", ".", "", " ")
	if sep == " " {
		blank = "0"
	}
	s := style{stored: rapid.Bool().Draw(t, "stored")}
	id := rapid.Bool().Draw(t, "id")
	s.record = func(i int, p pair) string {
		line := joined(p.puzzle, blank, sep)
		if id {
			line = fmt.Sprintf("no%d%s%s", i, sep, line)
		}
		if s.stored {
			line += sep + joined(p.solution, "", sep)
		}
		return line + "\n"
	}
	return s
}

func gridStyle(t *rapid.T) style {
	type drawing struct{ top, left, cell, box, right, band string }
	d := pick(t, "drawing",
		drawing{}, drawing{cell: " ", box: "  ", band: "\n"}, drawing{cell: ",", box: ","}, drawing{cell: "\t", box: "\t"},
		drawing{left: " ", cell: " ", box: " | ", band: "-------|-------|-------\n"},
		drawing{top: "*-----------*\n", left: "|", box: "|", right: "|", band: "|---+---+---|\n"},
		drawing{top: "+-------+-------+-------+\n", left: "| ", cell: " ", box: " | ", right: " |", band: "+-------+-------+-------+\n"},
		drawing{top: "┌───┬───┬───┐\n", left: "│", box: "│", right: "│", band: "├───┼───┼───┤\n"},
		drawing{left: "| ", cell: " | ", box: " | ", right: " |"},
	)
	blank := pick(t, "blank", ".", "0", "_", "-", "*", "x")
	if strings.Trim(d.cell, " ") != "" && rapid.Bool().Draw(t, "empty blanks") {
		blank = pick(t, "space", "", " ")
	}
	if strings.Contains(d.box, "|") && d.cell == "" && rapid.Bool().Draw(t, "spaces") {
		blank = " "
	}
	title := pick(t, "title", "", "Grid %d\n", "# %d\n")
	between := pick(t, "between", "\n", "\n\n", "", "========\n")
	return style{between: between, gapless: between+title+d.top == "", record: func(i int, p pair) string {
		text := d.top
		if title != "" {
			text = fmt.Sprintf(title, i) + text
		}
		for r, row := range rows(p.puzzle) {
			if r > 0 && r%3 == 0 {
				text += d.band
			}
			if !strings.Contains(row, "!") {
				text += d.left + joined(row[:3], blank, d.cell) + d.box + joined(row[3:6], blank, d.cell) + d.box + joined(row[6:], blank, d.cell) + d.right + "\n"
			}
		}
		return text + d.top
	}}
}

func jsonStyle(t *rapid.T) style {
	notation := pick(t, "notation",
		func(g string) string { return `"` + g + `"` },
		func(g string) string { return `"` + blanks(g, "0") + `"` },
		func(g string) string { return `"` + blanks(g, `\u002e`) + `"` },
		func(g string) string { return "[" + strings.ReplaceAll(joined(g, "null", ", "), "!", "10") + "]" },
		func(g string) string { return strings.ReplaceAll(nested(g, "0", "%s"), "!", "10") },
		func(g string) string { return nested(g, "", `"%s"`) },
	)
	shape := pick(t, "shape", "%[2]s", `[%[1]d, %[2]s, "answer", %[3]s]`, `{"id":%[1]d,"Puzzle":%[2]s}`, `{"answer": %[3]s, "note": "a \"}\" \u00e9", "grid": %[2]s}`)
	s := pick(t, "frame",
		style{between: "\n"}, style{head: "[", between: ",", tail: "]"}, style{head: "[\n  ", between: ",\n  ", tail: "\n]\n"},
		style{head: "{\n\"puzzles\": [\n", between: ",\n", tail: "]}"},
	)
	pretty := s.head != "" && rapid.Bool().Draw(t, "pretty")
	s.stored = strings.Contains(shape, "answer")
	s.record = func(i int, p pair) string {
		text := fmt.Sprintf(shape, i, notation(p.puzzle), notation(p.solution))
		if pretty {
			text = strings.ReplaceAll(text, ",", ",\n    ")
		}
		return text
	}
	return s
}

// A saved file knows what is in it. A damaged puzzle is "".
type saved struct {
	text   string
	pairs  []pair
	stored bool
}

func drawKind(t *rapid.T) func(*rapid.T) style {
	return pick(t, "kind", tableStyle, tableStyle, cellStyle, gridStyle, gridStyle, jsonStyle)
}

func drawFile(t *rapid.T, damage bool) saved { return drawFileIn(t, drawKind(t)(t), damage) }

func drawFileIn(t *rapid.T, s style, damage bool) saved {
	first, n := rapid.IntRange(0, 900).Draw(t, "first"), rapid.IntRange(1, 12).Draw(t, "records")
	f := saved{pairs: slices.Clone(pairs()[first : first+n]), stored: s.stored}
	damaged := -1
	if damage && n > 2 && !s.gapless {
		damaged = rapid.IntRange(-1, n-1).Draw(t, "damaged")
	}
	var records []string
	for i, p := range f.pairs {
		if i == damaged { // a grid loses the row with this cell
			c := rapid.IntRange(0, 80).Draw(t, "cell")
			p.puzzle, f.pairs[i].puzzle = p.puzzle[:c]+"!"+p.puzzle[c+1:], ""
		}
		records = append(records, s.record(i, p))
	}
	f.text = s.head + strings.Join(records, s.between) + s.tail
	if rapid.Bool().Draw(t, "no final line end") {
		f.text = strings.TrimSuffix(f.text, "\n")
	}
	f.text = pick(t, "mark", "", "", "\uFEFF") + strings.ReplaceAll(f.text, "\n", pick(t, "line end", "\n", "\r\n", "\r"))
	return f
}

func (f saved) check(t *rapid.T, text string) {
	t.Helper()
	r := open(t, text, datasets.Options{})
	p := drain(r, 5)
	ok := p.err == nil && slices.EqualFunc(p.entries, f.pairs, func(e entry, want pair) bool {
		return e.Puzzle == want.puzzle && (want.puzzle == "" || f.stored && e.Stored == want.solution || !f.stored && e.Stored == "")
	})
	if !ok {
		t.Fatalf("read as %s:\n%s\nfrom:\n%s", r.Layout(), p.digest(), strings.ReplaceAll(f.text, "\r", "\n"))
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.HuffmanOnly)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

var zstdWriter, _ = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))

func zstded(text string) string { return string(zstdWriter.EncodeAll([]byte(text), nil)) }

func wide(bigEndian bool) func(string) string {
	return func(text string) string {
		var encoded []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + strings.TrimPrefix(text, "\uFEFF"))) {
			if bigEndian {
				unit = unit<<8 | unit>>8
			}
			encoded = append(encoded, byte(unit), byte(unit>>8))
		}
		return string(encoded)
	}
}

func TestEveryStyleGivesTheSamePuzzles(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		for range 3 {
			f := drawFile(t, true)
			f.check(t, f.text)
			text := pick(t, "encoding", strings.Clone, wide(false), wide(true))(f.text)
			pack, cut := pick(t, "packing", strings.Clone, gzipped, zstded), rapid.IntRange(1, len(text)-1).Draw(t, "second member")
			f.check(t, pack(text[:cut])+pack(text[cut:]))
		}
	})
}

func TestBlocksAndRangesAddUp(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		f := drawFile(t, true)
		checkBlocks(t, f.text, datasets.Options{}, rapid.IntRange(1, 5).Draw(t, "block"))
		checkRanges(t, f.text, datasets.Options{}, rapid.SliceOfN(rapid.IntRange(0, len(f.text)), 0, 6).Draw(t, "cuts")...)
	})
}

func framed(l *datasets.Layout, records []string) string {
	head, between, tail := l.Frame()
	return string(head) + strings.Join(records, string(between)) + string(tail)
}

// rewrite returns record i with another puzzle, and another solution unless that is nil.
func rewrite(b *datasets.Block, i int, puzzle, solution *solver.Grid) []byte {
	var stored *solver.Board
	if solution != nil {
		stored = new(solution.Board())
	}
	out, _ := b.AppendMapped(nil, i, func(g solver.Board) {
		if g.Equal(b.Puzzle(i)) {
			copy(g.Cells, puzzle[:])
		}
	}, stored)
	return out
}

func TestRecordsReadBackInTheirFrame(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		for range 2 {
			f := drawFile(t, true)
			others := saved{text: f.text, pairs: slices.Clone(pairs()[980:][:len(f.pairs)]), stored: f.stored}
			var raw, rewritten []string
			r := open(t, f.text, datasets.Options{})
			drain(r, 4, func(b *datasets.Block, i int) {
				old, other := f.pairs[len(raw)], &others.pairs[len(raw)]
				raw = append(raw, string(b.Raw(i)))
				rewritten = append(rewritten, string(rewrite(b, i, grid(other.puzzle), grid(other.solution))))
				if old.puzzle == "" {
					other.puzzle = ""
				} else if again := rewrite(b, i, grid(old.puzzle), nil); !bytes.Equal(again, b.Raw(i)) {
					t.Fatalf("the same puzzle is rewritten as %q, want %q", again, b.Raw(i))
				}
			})
			f.check(t, framed(r.Layout(), raw))
			others.check(t, framed(r.Layout(), rewritten))
		}
	})
}

// What dedup, select and split write is some of the records of several files, in any order.
func TestRecordsOfMatchingLayoutsReadBackTogether(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		kind := drawKind(t)
		var layouts []*datasets.Layout
		var records []entry
		for range 4 {
			r := open(t, drawFileIn(t, kind(t), false).text, datasets.Options{})
			if len(layouts) == 0 || layouts[0].Matches(r.Layout()) {
				layouts, records = append(layouts, r.Layout()), append(records, drain(r, 100).entries...)
			}
		}
		var joined saved
		var raw []string
		for _, e := range rapid.Permutation(records).Draw(t, "order")[:rapid.IntRange(1, len(records)).Draw(t, "kept")] {
			raw, joined.pairs, joined.stored = append(raw, e.Raw), append(joined.pairs, pair{e.Puzzle, e.Stored}), e.Stored != ""
		}
		joined.text = framed(pick(t, "frame", layouts...), raw)
		joined.check(t, joined.text)
	})
}

func TestOtherNotationsDoNotMatch(t *testing.T) {
	bare := open(t, expand("<g0>"), datasets.Options{}).Layout()
	for text, want := range map[string]bool{
		blanks(expand("<g1>"), "0"):     true,
		blanks(expand("<g1>"), "-"):     false, // a row of them would be a rule
		spaced("|???|???|???|"):         false,
		labelled("ABCDEFGHI", " ", "."): false,
	} {
		if got := bare.Matches(open(t, text, datasets.Options{}).Layout()); got != want {
			t.Errorf("%v for:\n%s", got, text)
		}
	}
}
