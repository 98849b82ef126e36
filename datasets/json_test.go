package datasets_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// drawn is the first sample puzzle in a JSON string, after so few words that the string resembles a grid.
var drawn = `Do:\n` + strings.Join(rows(pairs()[0].puzzle), `\n`)

const longPrompt = "Here is a Sudoku puzzle for you. Fill in the blanks, and answer with the whole grid and nothing else: "

// halfSolved is the first sample puzzle with its first rows filled in.
var halfSolved = pairs()[0].solution[:27] + pairs()[0].puzzle[27:]

var modelFiles = []file{
	{name: "prompts by column", text: `{"prompt":["Solve <p0>","Solve <p1>"],"completion":["<s0>","<s1>"]}`, want: "1:p0/s0 1:p1/s1"},
	{name: "replies first", text: `{"output":{"0":"<s0>","1":"<s1>"},"instruction":{"0":"Solve <p0>","1":"Solve <p1>"}}`, want: "1:p0/s0 1:p1/s1"},
	{name: "puzzles as keys", text: `{"<z0>":"<s0>","<z1>":"<s1>"}`, want: "1:p0/s0 1:p1/s1"},
	{name: "notebook", text: `{"cells":[{"outputs":[{"text":["<s0>"]}],"source":["grid = ` + strings.ReplaceAll(expand("<a0>"), "],", `],\n","`) + `"]}]}`, want: "1:p0/s0"},
	{name: "full grids and an example", text: `{"about":"Solutions of puzzles such as <p9>","grids":["<s0>","<s1>"]}`, want: "1:!puzzle is written unlike the others… 1:s0 1:s1"},
	{name: "one pair of replies", text: `{"chosen":"` + drawn + `\n\nA: <s0>","rejected":"` + drawn + `\n\nA: <s9>"}`, want: "1:p0/s0"},
	{name: "prompts by name", text: `{"a":"Solve <p0>","b":"Solve <p1>"}`, want: "1:p0 1:p1"},
	{name: "one chat and its ideal", text: `{"input":[{"role":"user","content":"` + drawn + `"}],"ideal":["<s0>"]}`, want: "1:p0/s0"},
	{name: "one chat and two objects", text: `{"prompt":[{"role":"user","content":"Solve <p0>"}],"r":{"puzzle":<a0>,"solution":<A0>},"x":{"answer":"<s0>"}}`, want: "1:p0/s0"},
	{name: "lists of one", text: `{"puzzle":"<p0>","solutions":["<s0>"]}` + "\n" + `{"puzzle":"<p1>","solutions":[<A1>]}`, want: "1:p0/s0 2:p1/s1"},
	{name: "a list of one in an object", text: `{"context":"Solve <p0>","answers":{"text":["<s0>"]}}`, want: "1:p0/s0"},
	{name: "dialogues", text: `{"data":["` + drawn + `","<s0>"]}` + "\n" + `{"data":["Solve <p1>","It is <s1>"]}`, want: "1:p0/s0 2:p1/s1"},
	{name: "dialogues as rows", text: `{"columns":["q","a"],"data":[["Solve <p0>","<s0>"],["Solve <p1>","<s1>"]]}`, want: "1:p0/s0 1:p1/s1 +2"},
	{name: "masked tokens", text: `{"text":"Solve <p0>. It is <s0>","labels":[-100,-100,17,4]}`, want: "1:p0/s0"},
	{name: "gt", text: "prompt,output,gt\nSolve <p0>,<s9>,<s0>\n", want: "2:p0/s0"},
	{name: "reasoning", text: `{"reasoning":"So far ` + halfSolved + `, or <s9>","task":"Solve <p0>","output":"It is <s0>"}`, want: "1:p0/s0"},
}

func TestFilesOfModels(t *testing.T) {
	for _, f := range modelFiles {
		t.Run(f.name, func(t *testing.T) {
			r := open(t, expand(f.text), f.opts)
			if got := drain(r, 100).digest(); !matches(got, f.want) {
				t.Errorf("got  %s\nwant %s\nas %s", got, f.want, r.Layout())
			}
			checkBlocks(t, expand(f.text), f.opts, 1)
		})
	}
}

func TestSolutionsAreNotTakenForTheirPuzzles(t *testing.T) {
	_, err := datasets.NewReader(strings.NewReader(expand(`{"a":["`+longPrompt+`<p0>","`+longPrompt+`<p1>"],"b":["<s0>","<s1>","<s2>"]}`)), "f", datasets.Options{})
	if err == nil || !strings.HasPrefix(err.Error(), "f:1: this puzzle would be passed over") {
		t.Errorf("got %v", err)
	}
	beyondHead := expand(`{"b":[` + strings.Repeat(`"<s0>",`, 2000) + `"<s0>"],"a":["` + longPrompt + `<p0>"]}`)
	if p := drain(open(t, beyondHead, datasets.Options{}), 100); len(p.entries) != 2002 || p.entries[2001].Err == "" {
		t.Errorf("got %d records, want the prompt as a malformed one after 2001", len(p.entries))
	}
}

func TestALongMapFromPuzzlesToSolutionsIsPaired(t *testing.T) {
	var members []string
	for _, p := range pairs()[:500] {
		members = append(members, `"`+p.puzzle+`": "`+p.solution+`"`)
	}
	got := drain(open(t, "{"+strings.Join(members, ",\n")+"}", datasets.Options{}), 100).entries
	if !slices.EqualFunc(got, pairs()[:500], func(e entry, p pair) bool { return e.Puzzle == p.puzzle && e.Stored == p.solution }) {
		t.Errorf("the %d records are not the 500 pairs", len(got))
	}
}

func TestWholeJSONIsNotCalledTruncated(t *testing.T) {
	_, err := datasets.NewReader(strings.NewReader(expand(`{"answers":{"text":["<s0>"]}}`)), "f", datasets.Options{Format: "json"})
	if err == nil || !strings.Contains(err.Error(), "no puzzle found") {
		t.Errorf("got %v", err)
	}
}

func TestWhatAModelSaid(t *testing.T) {
	for field, want := range map[string]string{
		`[["<s0>","<s1>","no"]]`:  "s0 s1 none",
		`[["no","no idea"]]`:      "none none",
		`[[<A0>,<A1>],[<A2>],[]]`: "s0 s1 s2 none",
		`[<A0>]`:                  "s0",
		`[{"role":"assistant","content":"<s0>"},{"role":"user","content":"Correct!"}]`:                                               "s0",
		`[{"role":"assistant","content":"no idea"},{"role":"user","content":"It was <s0>"}]`:                                         "none",
		`[{"from":"human","value":"Go"},{"from":"bot","value":"<s1>"},{"from":"tool","value":"<s0>"}]`:                               "s1",
		`[{"role":"user","content":"<s0>"}]`:                                                                                         "none",
		`[{"role":"assistant","content":[{"type":"text","text":"<s0>"},{"type":"text","text":"Bye"}]}]`:                              "s0",
		`[{"type":"thinking","thinking":"<s0>"},{"type":"text","text":"no"},{"type":"text","text":"idea"}]`:                          "none",
		`[{"type":"text","text":"<s1>"},{"type":"text","text":"Or rather <s0>"},{"type":"tool_result","content":"No, it is <s2>."}]`: "s0",
	} {
		var got []string
		text := expand(`{"puzzle":"<p0>","c":"<s0>"}` + "\n" + `{"puzzle":"<p0>","c":` + field + "}\n")
		drain(open(t, text, datasets.Options{NotSolution: []string{"c"}}), 100, func(b *datasets.Block, i int) {
			for _, a := range b.AppendAnswersTo(nil, datasets.Board{}, i, 1) {
				if a.Err != nil {
					got = append(got, "none")
				} else {
					got = append(got, nameOf(a.Grid.String()))
				}
			}
		})
		if !slices.Equal(got, strings.Fields("s0 "+want)) {
			t.Errorf("%s: got %q, want s0 %s", field, got, want)
		}
	}
}

func TestAListOfOneIsRewritten(t *testing.T) {
	var got []byte
	drain(open(t, expand(`{"puzzle":"<p0>","ideal":["<s0>"]}`+"\n"), datasets.Options{}), 100, func(b *datasets.Block, i int) {
		got, _ = b.AppendMapped(nil, i, func(g solver.Board) {
			*g.Grid() = *grid(map[string]string{"p0": pairs()[1].puzzle, "s0": pairs()[1].solution}[nameOf(g.String())])
		}, nil)
	})
	if want := expand(`{"puzzle":"<p1>","ideal":["<s1>"]}` + "\n"); string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
