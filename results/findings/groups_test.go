package findings

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
)

func describe(g *Groups) (text string) {
	for i, group := range g.Groups {
		text += fmt.Sprintf("%s:%d,", g.Label(i), group.Score.Puzzles)
	}
	return text
}

func groupsOf(values []string) *Groups {
	g := new(Groups)
	for _, value := range values {
		g.Add([]byte(value), Score{Puzzles: 1})
	}
	return g
}

func TestNumbersAreBinnedOnlyIfMany(t *testing.T) {
	if got, want := describe(groupsOf([]string{"hard", "10", "9", "", "9.0", "-0.3"})), "-0.3:1,9:2,10:1,(empty):1,hard:1,"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var tenths []string
	for n := -5; n < 20; n++ {
		tenths = append(tenths, fmt.Sprintf("%.1f", float64(n)/10))
	}
	if got, want := describe(groupsOf(tenths)), "-0.5 to <0:5,0 to <0.5:5,0.5 to <1:5,1 to <1.5:5,1.5 to <2:5,"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGroupsDoNotDependOnOrderOrBlocks(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var values []string
		for _, n := range rapid.SliceOfN(rapid.IntRange(-500, 5000), 0, 150).Draw(t, "values") {
			values = append(values, fmt.Sprint(float64(n)/100), fmt.Sprint("a", n), fmt.Sprint("b", n))
		}
		whole, cut := groupsOf(values), rapid.IntRange(0, len(values)).Draw(t, "cut")
		merged := groupsOf(values[cut:])
		if merged.merge(groupsOf(values[:cut])); describe(merged) != describe(whole) || len(whole.Groups) > maxBins+maxTexts+1 {
			t.Fatalf("merged as %s, want %s", describe(merged), describe(whole))
		}
	})
}
