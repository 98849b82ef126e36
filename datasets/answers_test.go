package datasets_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
)

const (
	answered = "196825734752943681348617925685734219917268453234591876879356142423179568561482397"
	halfDone = "196825734752943681348617925685734219............................................."
)

// answersIn describes the answers in a value: "full", "half", "other" or "-" for unreadable.
func answersIn(value string) string {
	var got []string
	for _, a := range datasets.AppendAnswersTo(nil, datasets.Board{}, []byte(value), nil) {
		switch {
		case a.Err != nil:
			got = append(got, "-")
		case a.Grid.String() == answered:
			got = append(got, "full")
		case a.Grid.String() == halfDone:
			got = append(got, "half")
		default:
			got = append(got, "other")
		}
	}
	return strings.Join(got, " ")
}

// writings returns a grid as 81 characters, nine lines, a list of rows and a flat list.
func writings(grid string) []string {
	var rows, lists []string
	digits := strings.Split(strings.ReplaceAll(grid, ".", "0"), "")
	for c := 0; c < len(grid); c += 9 {
		rows = append(rows, strings.Join(digits[c:c+9], " "))
		lists = append(lists, "["+strings.Join(digits[c:c+9], ",")+"]")
	}
	return []string{grid, strings.Join(rows, "\n"), "[" + strings.Join(lists, ",") + "]", "[" + strings.Join(digits, ", ") + "]"}
}

func TestWhichPartOfAReplyCounts(t *testing.T) {
	for template, want := range map[string]string{
		"FULL":                                           "full",
		"HALF":                                           "half",
		"It starts as HALF":                              "-",
		"<think>HALF</think>FULL":                        "full",
		"<think>FULL</think>HALF":                        "half",
		"<thinking>FULL</thinking>No idea":               "-",
		"<think><answer>FULL</answer>":                   "-",
		"FULL</think>No idea":                            "-",
		"FULL <answer>HALF</answer> FULL":                "half",
		"FULL <answer>So far: HALF":                      "half",
		`FULL \boxed{HALF} FULL`:                         "half",
		`\boxed{\text{FULL}}`:                            "full",
		`<answer>FULL</answer> \boxed{1968}`:             "-",
		"<answer>FULL</answer> Or <answer>19682":         "-",
		`{"value": 3} is not it. <answer>FULL</answer>`:  "full",
		"[1, 2] are its first rows. It is FULL, I hope.": "full",
	} {
		for i, full := range writings(answered) {
			text := strings.NewReplacer("FULL", full, "HALF", writings(halfDone)[i]).Replace(template)
			message, _ := json.Marshal([]map[string]string{{"role": "assistant", "content": text}})
			for _, value := range []string{text, string(message)} {
				if got := answersIn(value); got != want {
					t.Errorf("got %s, want %s, for %s", got, want, value)
				}
			}
		}
	}
}

func TestReasoningOfAMessageDoesNotCount(t *testing.T) {
	for template, want := range map[string]string{
		`[{"type":"thinking","thinking":"%s"}]`:                     "-",
		`[{"type":"reasoning","text":"%s"}]`:                        "-",
		`[{"role":"assistant","reasoning_content":"%s"}]`:           "-",
		`{"choices":[{"message":{"content":"","reasoning":"%s"}}]}`: "-",
		`{"grid":"%s","reasoning":"<answer>no</answer>"}`:           "full",
	} {
		if got := answersIn(fmt.Sprintf(template, answered)); got != want {
			t.Errorf("got %s, want %s, for %s", got, want, template)
		}
	}
}

func TestNoFailedSampleIsDropped(t *testing.T) {
	failures := []string{`"I give up."`, `null`, `""`, `"?"`, `"5"`, `"196825734"`, `[]`, `[1,9,6]`, `{}`, `"` + answered[1:] + `"`}
	for _, failed := range failures {
		for _, n := range []int{1, 3, 8, 80} {
			for _, right := range []string{`"` + answered + `"`, writings(answered)[2], writings(answered)[3]} {
				list := "[" + strings.Repeat(failed+",", n) + right + "]"
				if got, want := answersIn(list), strings.Repeat("- ", n)+"full"; got != want {
					t.Errorf("got %s for %s", got, list)
				}
			}
		}
		if got := answersIn("[" + strings.Repeat(failed+",", 3) + failed + "]"); got != "- - - -" {
			t.Errorf("got %s for four times %s", got, failed)
		}
	}
	if damaged := strings.Replace(writings(answered)[2], "[1,9,6,8,2,5,7,3,4]", `"oops"`, 1); answersIn(damaged) != "-" {
		t.Errorf("got %s for one damaged grid", answersIn(damaged))
	}
}

// In more than linear time, these would outlast the test's time-out.
func TestHostileRepliesAreOnlyUnreadable(t *testing.T) {
	const limit = 1 << 20
	for _, piece := range []string{
		"<", "<answer>", "<answer ", "</answer>", "<think>", "a<think></think>", `\boxed{`, `\boxed `, "[", "{", `["`, "'\n",
		`\u003`, `\`, "a.1", "|", "1.", "?", "\xff",
	} {
		text := strings.Repeat(piece, limit/len(piece)-1) + "0"
		if got := answersIn(text); got != "-" {
			t.Errorf("got %s for %q repeated", got, piece)
		}
	}
	nested := strings.Repeat(`[{"type":"text","text":`, 31) + `[{"role":"user"}]` + strings.Repeat("}]", 31)
	if got := answersIn(nested); got != "-" {
		t.Errorf("got %s for parts within parts", got)
	}
	long := strings.Repeat(" ", limit-len(answered)) + answered
	if got := answersIn(fmt.Sprintf(`["%s"," %[1]s"]`, long)); got != "full -" {
		t.Errorf("got %s for replies at and over the limit", got)
	}
}

func FuzzAnswers(f *testing.F) {
	for _, grid := range writings(answered) {
		f.Add(grid, 0)
		f.Add(`<think>a</think>\boxed{`+grid+"}", 1)
		f.Add(`[[{"role":"assistant","content":"`+grid+`"}],null]`, -1)
	}
	f.Fuzz(func(t *testing.T, text string, offset int) {
		if len(datasets.AppendAnswersTo(nil, datasets.Board{}, []byte(text), nil)) == 0 {
			t.Error("no answer")
		}
		a := datasets.ReadAnswerTo(datasets.Board{}, []byte(text), new(offset%100))
		if a.Err == nil && strings.Trim(a.Grid.String(), ".123456789") != "" {
			t.Errorf("read %v", a.Grid)
		}
	})
}

func TestAnAnswerMayTakeAColumnForEachCell(t *testing.T) {
	var got []string
	drain(open(t, expand(each("<c#>,<C#>\n")), datasets.Options{NotSolution: []string{"82"}}), 100, func(b *datasets.Block, i int) {
		got = append(got, nameOf(b.AppendAnswersTo(nil, datasets.Board{}, i, 81)[0].Grid.String()))
	})
	if !slices.Equal(got, []string{"s0", "s1"}) {
		t.Errorf("got %q", got)
	}
}
