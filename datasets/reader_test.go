package datasets_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/gridmill/gridmill/datasets"
)

func TestFiles(t *testing.T) {
	for kind, files := range map[string][]file{"table": tableFiles, "grids": gridFiles, "json": jsonFiles, "text": textFiles, "programs": programFiles} {
		for _, f := range files {
			t.Run(kind+"/"+f.name, func(t *testing.T) {
				text := expand(f.text)
				r := open(t, text, f.opts)
				if got := r.Layout().String(); f.layout != "" && !matches(got, f.layout) {
					t.Errorf("layout %q, want %q", got, f.layout)
				}
				if got := drain(r, 100).digest(); !matches(got, f.want) {
					t.Errorf("got  %s\nwant %s\nas %s", got, f.want, r.Layout())
				}
				checkBlocks(t, text, f.opts, 1)
				for _, cut := range []int{0, 2, len(text) / 3, len(text) - 1} {
					checkRanges(t, text, f.opts, cut, (cut+len(text))/2)
				}
			})
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, f := range slices.Concat(refusals, textRefusals) {
		r, err := datasets.NewReader(strings.NewReader(expand(f.text)), "f", f.opts)
		if err == nil {
			t.Errorf("%s: read as %s: %s", f.name, r.Layout(), drain(r, 100).digest())
		} else if !matches(err.Error(), f.want) {
			t.Errorf("%s:\ngot  %s\nwant %s", f.name, err, f.want)
		}
	}
}

func same(t failer, what string, got, want pass) {
	t.Helper()
	equal := func(a, b entry) bool { return fmt.Sprint(a) == fmt.Sprint(b) }
	if !slices.EqualFunc(got.entries, want.entries, equal) {
		t.Fatalf("%s: records differ (-want +got):\n%s", what, cmp.Diff(want.entries, got.entries))
	}
	if got.skipped != want.skipped || fmt.Sprint(got.err) != fmt.Sprint(want.err) {
		t.Fatalf("%s: skipped %d with error %v, want %d and %v", what, got.skipped, got.err, want.skipped, want.err)
	}
}

// pipe hides that a reader can seek.
type pipe struct{ io.Reader }

// checkBlocks checks that neither the size of blocks nor that of reads matters,
// and that reading can resume after a block.
func checkBlocks(t failer, text string, opts datasets.Options, records int) {
	t.Helper()
	whole, cut := drain(open(t, text, opts), 8192), drain(open(t, text, opts), records)
	same(t, "in small blocks", cut, whole)
	if a, b := whole.ends, cut.ends; whole.err == nil && len(a) > 0 && a[len(a)-1] != b[len(b)-1] {
		t.Fatalf("ends at %v in small blocks, want %v", b[len(b)-1], a[len(a)-1])
	}
	for i := 0; i < len(cut.ends); i += len(cut.ends)/3 + 1 {
		r := open(t, text, opts)
		if i%2 == 1 {
			var err error
			if r, err = datasets.NewReader(pipe{iotest.HalfReader(strings.NewReader(text))}, "f", opts); err != nil {
				t.Fatalf("from a pipe: %v", err)
			}
		}
		if err := r.Skip(cut.ends[i]); err != nil {
			t.Fatalf("%v", err)
		}
		rest := drain(r, records)
		same(t, fmt.Sprint("resumed at ", cut.ends[i]), rest, pass{entries: whole.entries[cut.before[i]:], skipped: rest.skipped, err: whole.err})
	}
}

// checkRanges checks that the ranges between cuts add up to one pass.
func checkRanges(t failer, text string, opts datasets.Options, cuts ...int) {
	t.Helper()
	r := open(t, text, opts)
	whole := drain(r, 8192)
	if r.Layout().Splittable() != nil || whole.err != nil {
		return
	}
	var merged pass
	var at datasets.Position
	start := 0
	for _, end := range append(slices.Sorted(slices.Values(cuts)), len(text)) {
		shard := open(t, text, opts)
		if err := shard.Range(int64(start), int64(end)); err != nil {
			t.Fatalf("%v", err)
		}
		if got := shard.Position(); got != (datasets.Position{Offset: at.Offset}) {
			t.Fatalf("the range from %d starts at %v, and the one before stopped at %v", start, got, at)
		}
		part := drain(shard, 50)
		for _, e := range part.entries {
			e.Line += at.Line
			merged.entries = append(merged.entries, e)
		}
		merged.skipped += part.skipped
		at, start = datasets.Position{Offset: shard.Position().Offset, Line: at.Line + shard.Position().Line}, end
	}
	same(t, fmt.Sprint("cut at ", cuts), merged, whole)
	if at != r.Position() {
		t.Fatalf("cut at %v, the ranges end at %v, want %v", cuts, at, r.Position())
	}
}
