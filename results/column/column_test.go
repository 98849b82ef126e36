package column

import (
	"strconv"
	"testing"
)

func TestAppendCount(t *testing.T) {
	for low := range int64(10_000) {
		for _, n := range []int64{low, -low, low * 10_000, low*10_000 + 9_999 - low, 1e6 - 5_000 + low, 1e9 - 5_000 + low} {
			if got, want := string(appendCount([]byte("x"), n)), "x"+strconv.FormatInt(n, 10); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}

func TestEachColumnHasTheFunctionOfItsType(t *testing.T) {
	for _, c := range table {
		counts := c.Type == Integer
		if (c.count != nil) != counts || (c.text == nil) != counts || (c.grid != nil) != (c.Type == Grid) {
			t.Errorf("%s has another", c.Name)
		}
	}
}
