package safetext

import (
	"encoding/json"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
)

func TestTerminal(t *testing.T) {
	for text, want := range map[string]string{
		"café.csv":      "café.csv",
		"caf\xe9":       "café",
		"\x1b[2Ja\r\nb": `\x1b[2Ja\r\nb`,
		"\x9b\u009b":    `\u009b\u009b`,
		"a\u202eb":      `a\u202eb`,
	} {
		if got := Terminal(text); got != want {
			t.Errorf("Terminal(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestAppendCell(t *testing.T) {
	for cell, want := range map[string]string{
		"":          "",
		"plain":     "plain",
		"a,b":       `"a,b"`,
		"a;=1+1":    `"a;=1+1"`,
		"say \"x\"": `"say ""x"""`,
		"two\nrows": "\"two\nrows\"",
		"=1+1":      "'=1+1",
		" =1+1":     "' =1+1",
		"\t=1+1":    "\"'\t=1+1\"",
		"@SUM(A1)":  "'@SUM(A1)",
		"-1+2":      "'-1+2",
		"+A1,B":     `"'+A1,B"`,
		"-":         "-",
		"-1.5":      "-1.5",
		"+.5e-3":    "+.5e-3",
		"-1,5":      `"-1,5"`,
	} {
		if got := string(AppendCell(nil, []byte(cell), ',')); got != want {
			t.Errorf("AppendCell(%q) = %q, want %q", cell, got, want)
		}
	}
}

func TestAppendCellFindsAnyByteWithinAGrid(t *testing.T) {
	for c := range 256 {
		for at := 1; at < 20; at++ {
			cell := []byte("9.0.9.0.9.0.9.0.9.0.")
			cell[at] = byte(c)
			quoted := AppendCell(nil, cell, ':')[0] == '"'
			if quoted != (c == ':' || alwaysQuoted[c]) {
				t.Fatalf("%q is quoted: %t", cell, quoted)
			}
		}
	}
}

func TestIsNumberOnEveryShortText(t *testing.T) {
	number := regexp.MustCompile(`^(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?%?$`)
	var try func(text string)
	try = func(text string) {
		if got := isNumber([]byte(text)); got != number.MatchString(text) {
			t.Fatalf("isNumber(%q) = %v", text, got)
		}
		for _, c := range "7.,eE+-%A" {
			if len(text) < 5 {
				try(text + string(c))
			}
		}
	}
	try("")
}

func TestAppendJSONReadsBack(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		var got string
		if err := json.Unmarshal(AppendJSON(nil, []byte(text)), &got); err != nil || got != text {
			t.Fatalf("read back %q, %v", got, err)
		}
	})
	if got, want := string(AppendJSON(nil, []byte("caf\xe9\x7f"))), `"café\u007f"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
