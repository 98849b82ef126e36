package solver

import (
	"errors"
	"strings"
	"testing"
)

// eachBadGrid calls test with each value above 9 in each cell of a full grid.
func eachBadGrid(t *testing.T, test func(good, bad Grid, c Cell)) {
	t.Helper()
	good, err := ParseGrid("812753649943682175675491283154237896369845721287169534521974368438526917796318452")
	if err != nil {
		t.Fatal(err)
	}
	for c := range Cell(NumCells) {
		for value := 10; value < 256; value++ {
			bad := good
			bad[c] = uint8(value)
			test(good, bad, c)
		}
	}
}

func TestCellAboveNineIsAnError(t *testing.T) {
	eachBadGrid(t, func(good, bad Grid, c Cell) {
		batch := Batch{Puzzles: []Grid{good, {}, bad, good}, Results: make([]Result, 4)}
		_, marshalled := bad.MarshalText()
		for i, err := range []error{bad.Validate(), marshalled, batch.Validate()} {
			want := CellError{Cell: c, Value: bad[c], Index: []int{0, 0, 2}[i]}
			if got, ok := errors.AsType[*CellError](err); !ok || *got != want {
				t.Fatalf("got %v, want %+v", err, want)
			}
		}
		if !exceeds(bad[:], 9) || exceeds(batch.Puzzles[0][:], 9) || spellWords(new([NumCells]byte), &bad, '.') {
			t.Fatalf("the Go code misjudges %d in %s", bad[c], c)
		}
	})
}

func TestCellAboveNineIsNeitherDigitNorBlank(t *testing.T) {
	eachBadGrid(t, func(good, bad Grid, c Cell) {
		var lone Grid
		lone[c] = bad[c]
		if want := strings.Repeat(".", int(c)) + "?" + strings.Repeat(".", 80-int(c)); lone.String() != want {
			t.Fatalf("%d is written as %s", bad[c], lone)
		}
		if lone.Clues() != 1 || countFilled(lone[:]) != 1 {
			t.Fatalf("%d in %s is not counted once", bad[c], c)
		}
		if good.Solves(&bad) || good.Solves(&lone) || bad.Solves(&Grid{}) {
			t.Fatalf("%d in %s passes for part of a solution", bad[c], c)
		}
		lone[c/9*9+(c+1)%9] = bad[c]
		if clash, found := lone.Clash(); found {
			t.Fatal(clash)
		}
	})
}

func TestBatchNeedsRoomForItsAnswers(t *testing.T) {
	puzzles := make([]Grid, 2)
	for _, c := range []struct {
		batch Batch
		want  *LengthError
	}{
		{Batch{}, nil},
		{Batch{Puzzles: puzzles, Results: make([]Result, 2)}, nil},
		{Batch{Puzzles: puzzles, Results: make([]Result, 3), Seconds: make([]Grid, 3)}, nil},
		{Batch{Puzzles: puzzles}, &LengthError{"Results", 0, 2}},
		{Batch{Puzzles: puzzles, Results: make([]Result, 1, 2)}, &LengthError{"Results", 1, 2}},
		{Batch{Puzzles: puzzles, Results: make([]Result, 2), Seconds: []Grid{}}, &LengthError{"Seconds", 0, 2}},
	} {
		err := c.batch.Validate()
		if got, ok := errors.AsType[*LengthError](err); (err == nil) != (c.want == nil) || err != nil && (!ok || *got != *c.want) {
			t.Errorf("got %v, want %+v", err, c.want)
		}
	}
}

func BenchmarkValidateBatch(b *testing.B) {
	batch := Batch{Puzzles: make([]Grid, 1024), Results: make([]Result, 1024)}
	for b.Loop() {
		if err := batch.Validate(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(batch.Puzzles)), "ns/puzzle")
}
