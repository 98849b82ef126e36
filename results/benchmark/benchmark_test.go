package benchmark

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/perf/benchfmt"
)

// entry returns an entry of one worker on 100 puzzles, with a round for each
// time per puzzle.
func entry(solver string, times ...float64) Entry {
	e := Entry{Solver: solver, Workers: 1, Prefix: 100, Verified: 100}
	for _, ns := range times {
		e.Rounds = append(e.Rounds, Round{Puzzles: 100, Time: time.Duration(math.Round(100 * ns))})
	}
	return e
}

// around returns ten times, within 3% of their median.
func around(median float64) (times []float64) {
	for _, percent := range []float64{101, 97, 100, 103, 99, 102, 98, 100, 99.5, 100.5} {
		times = append(times, median*percent/100)
	}
	return times
}

func record(entries ...Entry) *Record {
	return &Record{
		Machine:  Machine{CPU: "a", Cores: 2},
		Settings: Settings{Limit: 2, Rounds: 10},
		Files:    []File{{Name: "a.csv", Sample: 100, Digest: "1", Entries: entries}},
	}
}

func TestEstimate(t *testing.T) {
	for _, test := range []struct {
		times []float64
		want  Estimate
	}{
		// Of ten, the second and the ninth bound the median with 97.9% confidence.
		{[]float64{10, 9, 8, 7, 6, 5, 4, 3, 2, 1000}, Estimate{6.5, 3, 10}},
		{[]float64{1, 2, 3, 4, 5, 6}[:IntervalRounds], Estimate{3.5, 1, 6}},
		{[]float64{1, 2, 3, 4, 5, 6}[:IntervalRounds-1], Estimate{Median: 3}},
		{nil, Estimate{}},
	} {
		e := entry("a", test.times...)
		if got := e.Estimate(); math.Abs(got.Median-test.want.Median) > 1e-9 || got.Low != test.want.Low || got.High != test.want.High {
			t.Errorf("%v: got %v, want %v", test.times, got, test.want)
		}
	}
}

func TestRankingComparesLikeWithLike(t *testing.T) {
	slow, reference, parallel := entry("slow", 3000), entry("quick", 50), entry("quick", 10)
	slow.Prefix, reference.Prefix, reference.Reference, parallel.Workers = 50, 50, true, 4
	lucky := entry("lucky", 1)
	lucky.Prefix = 1
	var got []string
	for _, s := range record(Entry{Solver: "broken", Error: "wrong"}, lucky, slow, entry("fair", 400), entry("quick", 100), parallel, reference).Files[0].Ranking() {
		got = append(got, fmt.Sprint(s.Solver, " ", s.Ratio))
	}
	if diff := cmp.Diff([]string{"quick 1", "fair 4", "slow 60", "lucky 1", "broken 0"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestMeans(t *testing.T) {
	r := record(entry("a", 100), entry("b", 200), entry("c", 100))
	r.Files = append(r.Files, record(entry("a", 400), entry("b", 3200), Entry{Solver: "c", Error: "crashed"}).Files...)
	if got := fmt.Sprintf("%.4v", r.Means()); got != "[{a false 200 1 0 0 false} {b false 800 4 0 0 false}]" {
		t.Errorf("got %s", got)
	}
}

func TestRatioHasItsOwnInterval(t *testing.T) {
	// The machine's speed drifts by half, and falls on both alike.
	quick, slow := entry("a", 100, 110, 120, 130, 140, 150), entry("b", 300, 330, 360, 390, 420, 465)
	if got := fmt.Sprintf("%.3v", slow.RatioTo(&quick)); got != "{3 3 3.1}" {
		t.Errorf("got %s", got)
	}
	r := record(quick, slow)
	if m := r.Means()[1]; fmt.Sprintf("%.3v %.3v", m.RatioLow, m.RatioHigh) != "3 3.1" || m.Partial {
		t.Errorf("got %+v", m)
	}
	if r.Files[0].Sample++; !r.Means()[1].Partial {
		t.Error("the mean does not say that it rests on a prefix")
	}
	if slow.Rounds = slow.Rounds[:IntervalRounds-1]; slow.RatioTo(&quick).High != 0 {
		t.Error("too few rounds give an interval")
	}
}

func TestOldRecordVerifiedOnlyItsPrefix(t *testing.T) {
	if got := (&Entry{Prefix: 50, Profile: &Profile{Undecided: 2}}).VerifiedPuzzles(); got != 48 {
		t.Errorf("got %d", got)
	}
}

func textsOf(doubts []error) (texts []string) {
	for _, doubt := range doubts {
		texts = append(texts, doubt.Error())
	}
	return texts
}

func TestWarnings(t *testing.T) {
	quitter, brief, crowded, few := entry("a", around(100)...), entry("a", around(100)...), entry("a", around(100)...), record(entry("a", 1))
	quitter.Profile, brief.Command, crowded.Workers, few.Settings.Rounds = &Profile{Undecided: 3}, "a", 3, 1
	short, reference := entry("b", around(1010)...), entry("a", around(100)...)
	short.Prefix, reference.Prefix, reference.Reference = 50, 50, true
	unverified := entry("a", around(100)...)
	unverified.Verified = 99
	lucky := entry("b", around(10)...)
	lucky.Prefix = 1
	for want, r := range map[string]*Record{
		"":                                     record(entry("a", around(100)...), entry("b", around(110)...)),
		"too noisy to rank a against b":        record(entry("a", around(100)...), entry("b", around(101)...)),
		"too noisy to rank c against b":        record(entry("a", around(100)...), entry("c", around(1000)...), short, reference),
		"uncertain by over 10%: a":             record(entry("a", 100, 100, 100, 100, 100, 120)),
		"a left 3 of 100 puzzles undecided":    record(quitter),
		"so start-up weighs heavily: a":        record(brief),
		"b stalled just beyond its prefix":     record(entry("a", around(100)...), lucky),
		"a was verified on only 99 of the 100": record(unverified),
		"3 workers share 2 cores":              record(crowded),
		"interval (Rounds must be at leas":     few,
	} {
		got := textsOf(r.Doubts(&r.Files[0]))
		if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGate(t *testing.T) {
	for name, test := range map[string]struct {
		old, new []float64
		fails    bool
	}{
		"20% slower":                  {around(100), around(120), true},
		"20% slower in few rounds":    {around(100)[:MinRounds], around(120)[:MinRounds], true},
		"too few rounds to tell":      {around(100)[:MinRounds-1], around(120)[:MinRounds-1], false},
		"slower, within tolerance":    {around(100), around(108), false},
		"faster":                      {around(100), around(50), false},
		"the same in every round":     {[]float64{5, 5, 5, 5}, []float64{5, 5, 5, 5}, false},
		"one round disturbed":         {around(100), append(around(100), 9000), false},
		"noise that lifts the median": {around(100), []float64{80, 85, 90, 95, 115, 120, 125, 130, 135, 140}, false},
	} {
		c := Compare(record(entry("a", test.old...)), record(entry("a", test.new...)))
		if slower := c.Slower(.1); len(c.Changes) != 1 || (len(slower) > 0) != test.fails || c.Doubts != nil {
			t.Errorf("%s: got %+v", name, c)
		}
	}
}

func TestCompareWarnsOfOtherDifferences(t *testing.T) {
	for want, change := range map[string]func(*Record){
		"the machine differs: CPU a in the baseline, b now":           func(r *Record) { r.Machine.CPU = "b" },
		"Limit 2 in the baseline, 1 now":                              func(r *Record) { r.Settings.Limit = 1 },
		"a.csv: the sample differs":                                   func(r *Record) { r.Files[0].Digest = "2" },
		"the prefix of a differs: 100 in the baseline, 5 now":         func(r *Record) { r.Files[0].Entries[0].Prefix = 5 },
		"a left undecided differ: 0 in the baseline, 1 now":           func(r *Record) { r.Files[0].Entries[0].Profile = &Profile{Undecided: 1} },
		"b has no time in the baseline\na.csv: a is in the baseline":  func(r *Record) { r.Files[0].Entries[0].Solver = "b" },
		"b.csv is not in the baseline\na.csv is in the baseline, and": func(r *Record) { r.Files[0].Name, r.Files[0].Digest = "b.csv", "2" },
		"": func(r *Record) { r.Files[0].Name = "renamed.csv" },
	} {
		current := record(entry("a", 1))
		change(current)
		got := strings.Join(textsOf(Compare(record(entry("a", 1)), current).Doubts), "\n")
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGatePassesOnlyLikeWork(t *testing.T) {
	for want, change := range map[string]func(*Record){
		"CPU":              func(r *Record) { r.Machine.CPU = "b" },
		"Limit":            func(r *Record) { r.Settings.Limit = 1 },
		"MaxGuesses":       func(r *Record) { r.Settings.MaxGuesses = 1 },
		"sample differs":   func(r *Record) { r.Files[0].Digest = "2" },
		"prefix":           func(r *Record) { r.Files[0].Entries[0].Prefix = 5 },
		"undecided":        func(r *Record) { r.Files[0].Entries[0].Profile = &Profile{Undecided: 1} },
		"c has no time":    func(r *Record) { r.Files[0].Entries[0].Solver = "c" },
		"b.csv is not in":  func(r *Record) { r.Files = append(r.Files, File{Name: "b.csv", Digest: "2"}) },
		"verified on only": func(r *Record) { r.Files[0].Entries[0].Command, r.Files[0].Entries[0].Verified = "a", 1 },
		"<nil>":            func(r *Record) { r.Machine.Go, r.Files[0].Entries = "go2", r.Files[0].Entries[:1] },
	} {
		old := record(entry("a", 1, 2, 3, 4), entry("b", 1, 2, 3, 4))
		current := record(entry("a", 1, 2, 3, 4), entry("b", 1, 2, 3, 4))
		current.Baseline = &Baseline{Record: old, Tolerance: new(.1)}
		change(current)
		if v := current.Verdict(); v.Failed() || !strings.Contains(fmt.Sprint(v.Open), want) {
			t.Errorf("got %+v, want it open for %q", v, want)
		}
	}
	slower := record(entry("a", 11, 12, 13, 14))
	slower.Baseline = &Baseline{Record: record(entry("a", 1, 2, 3, 4)), Tolerance: new(.1)}
	if !slower.Verdict().Failed() {
		t.Error("a slowdown passes")
	}
	if slower.Settings.Limit = 1000; slower.Verdict().Failed() {
		t.Error("more work is taken for a slowdown")
	}
}

func TestVersion1(t *testing.T) {
	stored, err := os.ReadFile("testdata/bench-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	r, err := ReadJSON(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	var again strings.Builder
	if err := r.WriteJSON(&again); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(stored), again.String()); diff != "" {
		t.Error(diff)
	}
}

func TestReadJSONRefuses(t *testing.T) {
	const head = `{"format": "gridmill-bench", "version": 1`
	for text, want := range map[string]string{
		`{"format": "gridmill-bench", "version": 2}`:   "gridmill-bench version 2 is newer",
		`{"format": "gridmill-summary", "version": 1}`: "not a gridmill-bench file",
		head:                                     "not a whole gridmill-bench file",
		head + `}`:                               "it has no files",
		head + `, "files": [{"entries": [{}]}]}`: "either rounds or an error",
		head + `, "files": [{"entries": [{"prefix": 1, "rounds": [{"time_ns": 5}]}]}]}`: "a round with no puzzles",
		head + `, "files": [{}], "baseline": {}}`:                                       "its baseline has no record",
		head + `, "files": [{}], "baseline": {"record": {}}}`:                           "it has no files",
	} {
		if _, err := ReadJSON(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestWriteCSV(t *testing.T) {
	timed := entry("a", around(200)...)
	timed.Profile = &Profile{NoGuess: 25, Guesses: 150, Latency: []Percentile{{50, 180}, {99, 900}, {100, 1500}}}
	r := record(timed, Entry{Solver: "=b()", Command: "b", Prefix: 1, Error: "crashed, badly"})
	var got strings.Builder
	if err := r.WriteCSV(&got); err != nil {
		t.Fatal(err)
	}
	want := strings.Join(csvColumns, ",") + `
a.csv,a,false,1,100,100,10,5000000.00,200.00,196.00,204.00,1.000,25.00,1.500,0,180,900,1500,,100,1.000,1.000
a.csv,'=b(),true,,100,,,,,,,,,,,,,,"crashed, badly",0,,
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestBenchstatReadsGoBench(t *testing.T) {
	external := entry("mine-2", 7.5)
	external.Workers, external.Prefix = 0, 10
	r := record(entry("a", 100, 110), external)
	r.Files[0].Name = "my sets/a.csv"
	var text bytes.Buffer
	if err := r.WriteGoBench(&text); err != nil {
		t.Fatal(err)
	}
	if want := "# my sets/a.csv: a: 100 of 100 puzzles verified\n"; !strings.Contains(text.String(), want) {
		t.Errorf("no %q in\n%s", want, &text)
	}
	var got []string
	for reader := benchfmt.NewReader(&text, "bench.txt"); reader.Scan(); {
		result, ok := reader.Result().(*benchfmt.Result)
		if !ok {
			t.Fatal(reader.Result())
		}
		got = append(got, fmt.Sprint(result.GetConfig("cpu"), " ", result.Name, " ", result.Values[0].OrigValue))
	}
	if diff := cmp.Diff([]string{
		"a Solve/file=my_sets_a.csv/solver=a/workers=1 100",
		"a Solve/file=my_sets_a.csv/solver=a/workers=1 110",
		"a Solve/file=my_sets_a.csv/solver=mine_2/prefix=10 7.5",
	}, got); diff != "" {
		t.Error(diff)
	}
}
