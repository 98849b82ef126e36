package verbatim

import (
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/results"
)

func TestAnotherFormatIsRefused(t *testing.T) {
	if _, err := Open(t.Context(), results.Output{Format: "jsonl"}, datasets.Source{}, nil); err == nil {
		t.Error("Open took a format that it cannot write")
	}
}

func TestOnlyATerminalGetsControlCharactersEscaped(t *testing.T) {
	const text = "a\t\x1b[2J\r\nb\rc\x07"
	if got := (&Writer{}).safe([]byte(text)); string(got) != text {
		t.Errorf("for a file: got %q, want %q", got, text)
	}
	const want = "a\t\\x1b[2J\nb\nc\\a"
	if got := (&Writer{terminal: true}).safe([]byte(text)); string(got) != want {
		t.Errorf("for a terminal: got %q, want %q", got, want)
	}
}
