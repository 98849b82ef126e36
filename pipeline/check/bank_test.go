package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/solver"
)

// inkala is Arto Inkala's puzzle of 2012.
const inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."

func TestRequireFindsEachRecordThatFails(t *testing.T) {
	easy := sound()[0].solution
	easy[0] = 0
	text := lines("puzzle,level", fmt.Sprint(easy, ",easy"), inkala+",easy", "123,easy", fmt.Sprint(sound()[0].loosened().puzzle, ",hard"))
	const malformed, multiple = "4: malformed", "5: multiple"
	for condition, want := range map[string][]string{
		"level = gridmill.level": {
			`3: unmet-condition: want level = gridmill.level, but level is "easy" and gridmill.level is diabolical`,
			malformed, multiple, "5: unmet-condition: gridmill.level is empty",
		},
		"status != unique or se_rating < 3": {"3: unmet-condition: or more", malformed, multiple},
		"clues > 21 or level = hard":        {`3: unmet-condition: gridmill.clues is 21 and level is "easy"`, malformed, multiple},
		"solutions < 2":                     {malformed, multiple, "5: unmet-condition: gridmill.solutions is 2 or more"},
		"minimal or solutions > 1":          {"2: unmet-condition: gridmill.minimal is false", malformed, multiple},
	} {
		for _, distinct := range []bool{false, true} {
			c := mustCheck(t, text, Config{Require: []string{condition, "clues > 0"}, Distinct: distinct}).want(t, want...)
			if !strings.Contains(c.String(), "3 records held to "+condition) {
				t.Errorf("got\n%s", c)
			}
		}
	}
	mustRefuse(t, text, Config{Require: []string{"levle = easy"}}, "Require: ")
	mustRefuse(t, text, Config{Require: []string{"se_rating < 8"}, MaxRating: 30}, "stdin:3: se_rating is left open")
	sharded := datasets.Source{Files: []string{save(t, text)}, Shard: datasets.Shard{Index: 1, Count: 2}}
	mustRefuse(t, "", Config{Require: []string{"line > 1"}, Source: sharded}, "Shard cannot go with Require")
	mustRefuse(t, "", Config{Distinct: true, Source: sharded}, "Shard cannot go with Distinct")
}

func TestBaselineExcusesNoLabel(t *testing.T) {
	config := against(t, lines("puzzle,level", inkala+",diabolical"), pipeline.Config{})
	config.Require = []string{"level = gridmill.level"}
	mustCheck(t, lines("puzzle,level", inkala+",diabolical"), config).want(t)
	mustCheck(t, lines("puzzle,level", inkala+",easy"), config).want(t, "2: unmet-condition")
}

func TestRequireTakesNoBoundOfTheBaselineForACount(t *testing.T) {
	text := lines(sound()[0].puzzle, solver.Grid{})
	config := against(t, text, pipeline.Config{Search: solver.Options{Limit: 10}})
	config.Require = []string{"solutions <= 10"}
	mustCheck(t, text, config).want(t, "2: unmet-condition: 11 or more")
}

// disguised returns one of the equivalents of a sound puzzle.
func disguised(i, disguise int) solver.Grid {
	transform := symmetry.Random(1, uint64(disguise))
	return transform.Apply(&sound()[i].puzzle)
}

func TestDistinctSeesAcrossBlocksAndInputs(t *testing.T) {
	first := save(t, dataset(900, map[int]any{800: sound()[3].transposed()}))
	second := save(t, lines(sound()[950].puzzle, "123", disguised(500, 1), sound()[950].puzzle))
	for _, workers := range []int{1, 3} {
		config := Config{Distinct: true, Workers: workers, Source: datasets.Source{Files: []string{first, second}}}
		c := mustCheck(t, "", config).want(t,
			"800: duplicate: "+first+":5", "2: malformed", "3: duplicate: "+first+":502", "4: duplicate: "+second+":1")
		if c.Distinct != 903 {
			t.Errorf("compared %d puzzles", c.Distinct)
		}
	}
}

func TestBaselineExcusesOnlyTheDuplicatesThatItHas(t *testing.T) {
	type form struct{ class, disguise int }
	forms := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) form {
		return form{rapid.IntRange(0, 2).Draw(t, "class"), rapid.IntRange(0, 2).Draw(t, "disguise")}
	}), 1, 8)
	textOf := func(forms []form) (text string) {
		for _, f := range forms {
			text += lines(disguised(f.class, f.disguise))
		}
		return text
	}
	testkit.Check(t, func(rt *rapid.T) {
		old, now := forms.Draw(rt, "old"), forms.Draw(rt, "now")
		config := against(t, textOf(old), pipeline.Config{})
		config.Distinct, config.MaxRemoved = true, new(int64(len(old)))
		mustCheck(t, textOf(old), config).want(t)

		// Of each class, as many records may stay as are left of the old ones, or else one.
		records, kept := map[int]int{}, map[int]int{}
		for _, f := range now {
			records[f.class]++
			if i := slices.Index(old, f); i >= 0 {
				old = slices.Delete(old, i, i+1)
				kept[f.class]++
			}
		}
		want := 0
		for class, n := range records {
			want += n - max(kept[class], 1)
		}
		if c := mustCheck(t, textOf(now), config); c.Total() != int64(want) {
			rt.Errorf("got %v, want %d duplicates", c.written, want)
		}
	})
}
