package reply

import "testing"

func TestAnswer(t *testing.T) {
	for _, test := range []struct {
		text, want string
		marked     bool
	}{
		{"a < b > c", "a < b > c", false},
		{"<think>a</think>b", "b", false},
		{"<THINKING effort=high>a</THINKING>b", "b", false},
		{"a<think>b</think>c<think>d", "a\nc\n", false},
		{"a</think>b", "b", false},
		{`a<think>b</think>c<\/think>d`, "d", false},
		{"<think>a<think>b</think>c</think>d", "d", false},
		{"<thinker>a", "<thinker>a", false},
		{"<think><answer>a</answer>", "", false},
		{`<answer>a</answer><think>\boxed{b}</think>`, "a", true},
		{"<answer>a</answer></think>b", "b", false},
		{"<answer>a</answer>b</answer>", "a", true},
		{"<answer>a</answer><answer></answer>", "", true},
		{`<answer>a</answer><Answer kind="grid">b`, "b", true},
		{`<answer>a</answer>\boxed {\text{b}} c}`, `\text{b}`, true},
		{`\boxed{a}<answer>b</answer>`, "b", true},
		{`<answer>\\boxed{a}</answer>`, "a", true},
		{`\boxed{a} \boxed{b`, "b", true},
		{`\boxed{a} is \boxed`, "a", true},
	} {
		got, marked := Answer([]byte(test.text))
		if string(got) != test.want || marked != test.marked {
			t.Errorf("%q gives %q, %v; want %q, %v", test.text, got, marked, test.want, test.marked)
		}
	}
}
