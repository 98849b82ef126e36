package bench

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/generate"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// everyKind returns a line for each size, and one of pencilmarks.
func everyKind(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	for _, size := range []int{4, 6, 8, 9, 12, 16, 25} {
		shape, _ := solver.ShapeOfSize(size)
		clues := int64(size * size * 2 / 3)
		request := generate.Request{Seed: 1, Shape: shape, Clues: &generate.Range{Min: clues, Max: clues}}
		made, err := generate.Slice(t.Context(), request, 0, 1, 1)
		if err != nil {
			t.Fatal(err)
		}
		puzzle := made[0].Givens
		text.WriteString(puzzle.String() + "\n")
		if size == 9 {
			puzzle.Marks = slices.Repeat([]uint16{0x1ff}, solver.NumCells)
			text.WriteString(puzzle.String() + "\n")
		}
	}
	return text.String()
}

func TestEverySizeIsMeasuredAndVerified(t *testing.T) {
	text := everyKind(t)
	config := Config{Sample: 16, Time: time.Millisecond, Rounds: 1, Source: datasets.Source{Reader: strings.NewReader(text)}}
	file := mustRun(t, config).Files[0]
	for _, v := range registry.All() {
		e := file.Entry(v.Name, 1)
		if slices.Contains(file.LeftOut, v.Name) == v.AnySize || v.AnySize && (e == nil || e.Verified != 16) {
			t.Errorf("%s has the entry %+v, and %v are left out", v.Name, e, file.LeftOut)
		}
	}

	config.Solvers, config.Source.Reader = []string{"lanes", "dlx"}, strings.NewReader(text)
	if _, err := Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), "dlx takes only 9×9 givens") {
		t.Errorf("got %v, want a refusal", err)
	}
}
