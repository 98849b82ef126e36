package datasets_test

import (
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/tabular"
)

func TestKindOfText(t *testing.T) {
	p := samples.Puzzles()[0].String()
	var drawn string
	for row := range 9 {
		drawn += p[9*row:9*row+9] + "\n"
	}
	for text, want := range map[string]datasets.Kind{
		p:                        datasets.KindLines,
		"a," + p:                 datasets.KindCSV,
		"a;" + p:                 datasets.KindCSV,
		"a\t" + p:                datasets.KindTSV,
		"a " + p:                 datasets.KindTable,
		drawn:                    datasets.KindGrids,
		"[\n\"" + p + "\"\n]":    datasets.KindJSON,
		`{"puzzle":"` + p + `"}`: datasets.KindJSONLines,
	} {
		r, err := datasets.NewReader(strings.NewReader(text), "in", datasets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if l := r.Layout(); l.Kind() != want || l.Kind().Binary() || l.Type(0) != tabular.Text {
			t.Errorf("%q is of kind %d and type %d, want text of kind %d", text, l.Kind(), l.Type(0), want)
		}
	}
}
