package registry

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
)

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{"": "lanes", "dlx": "dlx", "lanes-go": "lanes-go"} {
		if v, err := Lookup(name); err != nil || v.Name != want {
			t.Errorf("Lookup(%q) = %s, %v", name, v.Name, err)
		}
	}
	if _, err := Lookup("bitmaks"); err == nil || !strings.Contains(err.Error(), "did you mean bitmask?") {
		t.Errorf("a mistyped name gave %v", err)
	}
}

func TestLookupNamesEachKernel(t *testing.T) {
	byDefault, _ := Lookup("")
	if v, err := Lookup("lanes-" + byDefault.Kernel); err != nil || v.Kernel != byDefault.Kernel || !v.SharedTime {
		t.Errorf("the default's own kernel gave %+v, %v", v, err)
	}
	foreign := "lanes-neon"
	if runtime.GOARCH == "arm64" {
		foreign = "lanes-avx2"
	}
	if _, err := Lookup(foreign); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("%s gave %v", foreign, err)
	}
}

// A deaf solver hands each batch back as it came, as one that knows only 9×9
// does with its boards.
type deaf struct{}

func (deaf) Solve(_ context.Context, feed solver.Feed) error {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		feed.Done(batch)
	}
	return nil
}

func TestSolversOfOneSizeAreRefusedByName(t *testing.T) {
	builtIn := slices.Clone(variants)
	t.Cleanup(func() { variants = builtIn })
	Register(Variant{Name: "deaf", New: func(solver.Options) solver.Solver { return deaf{} }})
	four, err := solver.ParseBoard("...2.4..1.....1.")
	if err != nil {
		t.Fatal(err)
	}
	var takers []string
	for _, v := range All() {
		var batch solver.Batch
		batch.AddBoard(four)
		err := solver.SolveBatch(t.Context(), v.New(solver.Options{}), &batch)
		if err == nil && v.Check(four) == nil {
			takers = append(takers, v.Name)
			continue
		}
		want := "solver " + v.Name + " takes only 9×9 givens, not 4×4 puzzles"
		if fmt.Sprint(err) != want || fmt.Sprint(v.Check(four)) != want {
			t.Errorf("got %v and %v, want %s", err, v.Check(four), want)
		}
		if err := v.Check(new(solver.Grid).Board()); err != nil {
			t.Error(err)
		}
	}
	if want := []string{"lanes", "anysize", "learning"}; !slices.Equal(takers, want) {
		t.Errorf("%v take 4×4, want %v", takers, want)
	}

	var batch solver.Batch
	batch.AddBoard(four)
	if err := solver.SolveBatch(t.Context(), deaf{}, &batch); !errors.As(err, new(*solver.SizeError)) {
		t.Errorf("with no name, it gave %v", err)
	}
}

func TestRegisterAddsOrReplaces(t *testing.T) {
	builtIn := slices.Clone(variants)
	t.Cleanup(func() { variants = builtIn })
	Register(Variant{Name: "mine", Description: "first"})
	Register(Variant{Name: "mine", Description: "second"})
	added := All()[len(builtIn):]
	if !slices.EqualFunc(added, []string{"second"}, func(v Variant, want string) bool { return v.Description == want }) {
		t.Errorf("added %v", added)
	}
}
