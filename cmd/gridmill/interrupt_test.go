package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/codec"
)

// An interrupter gives some text. Then Ctrl-C comes, and ends its writer too.
type interrupter struct {
	text      io.Reader
	interrupt context.CancelCauseFunc
}

func (i interrupter) Read(p []byte) (int, error) {
	n, err := i.text.Read(p)
	if err != nil {
		i.interrupt(signalled{syscall.SIGINT})
	}
	return n, err
}

func TestInterruptionIsNeverDamage(t *testing.T) {
	t.Chdir(t.TempDir())
	output := func(line string) []byte {
		var out bytes.Buffer
		if code := run(t.Context(), strings.Fields("gridmill "+line), samples.Open(), &out, io.Discard); code != exitDone {
			t.Fatalf("%s: exit code %d", line, code)
		}
		return out.Bytes()
	}
	rows := output("solve --summary run.json")
	noError(t, os.WriteFile("rows.csv", rows, 0o600))
	output("bench --solvers dlx --sample 5 --rounds 1 --time 1ms -o bench.json")
	summary, err := os.ReadFile("run.json")
	noError(t, err)
	benchmark, err := os.ReadFile("bench.json")
	noError(t, err)

	blame := regexp.MustCompile(`corrupt|damaged|truncated|cut short|not a |unreadable`)
	for _, c := range []struct {
		line  string
		input []byte
	}{
		{"report", rows},
		{"report", summary},
		{"report", benchmark},
		{"check rows.csv --baseline -", rows},
		{"check rows.csv --predictions-file - --predictions solution", rows},
		{"bench --baseline -", benchmark},
		{"dedup rows.csv --against -", rows},
		{"explain --line 900", rows},
		{"solve", rows},
	} {
		for _, packing := range []codec.Codec{codec.None, codec.Gzip, codec.Zstd} {
			if strings.HasPrefix(c.line, "bench") && packing != codec.None {
				continue // its baseline is never compressed
			}
			packed, err := (&codec.Packer{Codec: packing}).Pack(bytes.Clone(c.input))
			noError(t, err)
			for _, size := range []int{0, 9, len(packed) / 2} {
				ctx, interrupt := context.WithCancelCause(t.Context())
				var said strings.Builder
				code := run(ctx, strings.Fields("gridmill "+c.line), interrupter{bytes.NewReader(packed[:size]), interrupt}, io.Discard, &said)
				if code != 130 || !strings.Contains(said.String(), "interrupted") || blame.MatchString(said.String()) {
					t.Errorf("%s, after %d bytes with codec %v: exit code %d: %s", c.line, size, packing, code, &said)
				}
			}
		}
	}
}
