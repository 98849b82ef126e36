package explain

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

const (
	// hard is Arto Inkala's puzzle of 2012.
	hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	// impossible is from Peter Norvig's essay "Solving Every Sudoku Puzzle".
	impossible = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
	// twoSolutions is the solution of hard, less four cells that can swap.
	twoSolutions = "81.75.64994.68.175675491283154237896369845721287169534521974368438526917796318452"
	clashing     = "55..............................................................................."
)

func explained(t *testing.T, puzzle string, maxSteps int64) *explanation {
	t.Helper()
	e := &explanation{puzzle: testkit.Grid(t, puzzle)}
	if err := e.solve(t.Context(), maxSteps); err != nil {
		t.Fatal(err)
	}
	return e
}

// digitsOf reads the digits in text as a set.
func digitsOf(text string) (set matching.Digits) {
	for _, r := range text {
		if '1' <= r && r <= '9' {
			set |= 1 << (r - '1')
		}
	}
	return set
}

// sets reads nine sets of digits, such as "38 1 2 45 …". A dot is the empty set.
func sets(text string) (all [9]matching.Digits) {
	for i, field := range strings.Fields(text) {
		all[i] = digitsOf(field)
	}
	return all
}

func wantSentences(t *testing.T, got, want []sentence) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestFilterWords(t *testing.T) {
	const row, column, box = 3, 9, 26
	for _, c := range []struct {
		unit                   solver.Unit
		candidates, components string
		want                   []sentence
	}{
		{row, "124 38 124 5 1234 6 38 7 9", "124 38 124 5 124 6 38 7 9",
			[]sentence{{"cells c2 and c7 hold {3,8}, so 3 leaves c5", "naked pair"}}},
		{column, "1 12 234 34 5 6 7 8 9", "1 2 34 34 5 6 7 8 9",
			[]sentence{{"cell r1 holds 1, so 1 leaves r2; r2 must be 2", ""}, {"cell r2 holds 2, so 2 leaves r3", ""}}},
		{box, "123 23 23 4 5 6 7 8 9", "1 23 23 4 5 6 7 8 9",
			[]sentence{{"only cell r7c7 can hold 1, so {2,3} leave r7c7", "hidden single"}}},
		{row, "123 1245 34 45 35 6 7 8 9", "12 12 345 345 345 6 7 8 9",
			[]sentence{{"only cells c1 and c2 can hold {1,2}, so 3 leaves c1, and {4,5} leave c2", "hidden pair"}}},
	} {
		u, components := unit{c.unit, sets(c.candidates)}, sets(c.components)
		wantSentences(t, u.filter(&components), c.want)
	}
}

func TestDeadEndWords(t *testing.T) {
	for _, c := range []struct {
		candidates, tooFew string
		want               []sentence
	}{
		{". 2 3 4 5 6 7 8 9", "", []sentence{{Text: "no digit fits cell c1"}}},
		{"1 1 2345 2345 2345 6 7 8 9", "1", []sentence{{Text: "cells c1 and c2 hold only 1, which is 1 digit for 2 cells"}}},
		{"12 12 12 4 5 6 7 8 9", "12", []sentence{
			{Text: "cells c1, c2 and c3 hold only {1,2}, which is 2 digits for 3 cells"}, {Text: "put another way, 3 fits no cell"}}},
		{"12 12 12 345 6 7 8 9 145", "12", []sentence{{Text: "cells c1, c2 and c3 hold only {1,2}, which is 2 digits for 3 cells"}}},
	} {
		u := unit{0, sets(c.candidates)}
		wantSentences(t, u.deadEnd(digitsOf(c.tooFew)), c.want)
	}
}

var (
	tupleWords = regexp.MustCompile(`^(only )?cells? (.+?) (?:can hold|holds?) (\S+), so ([^;]+)(?:; (.+))?$`)
	lossWords  = regexp.MustCompile(`(\S+) leaves? ((?:(?:, | and )?(?:[rc]\d)+)+)`)
	fillWords  = regexp.MustCompile(`(\S+) must be (\d)`)
	deadWords  = regexp.MustCompile(`^(?:cells (.+) hold only (\S+), which .+|no digit fits cells? (.+))$`)
	otherWords = regexp.MustCompile(`^put another way, (\S+) fits? (.+)$`)
	cellWords  = regexp.MustCompile(`(?:[rc]\d)+`)
)

// A player has pencil marks for one unit, and believes only what they show.
type player struct {
	t     *rapid.T
	marks map[string]matching.Digits // by the cell's name
}

// check fails unless the named cells hold only digits, or, if hidden, no other holds any.
func (p player) check(text string, cells []string, digits matching.Digits, hidden bool) {
	for name, marks := range p.marks {
		named := slices.Contains(cells, name)
		if hidden && !named && marks&digits != 0 || !hidden && named && marks&^digits != 0 {
			p.t.Fatalf("%q, but %s holds %s", text, name, spell(marks))
		}
	}
}

// deduce checks the sentence's reason, and rubs out what it says to.
func (p player) deduce(text string) {
	m := tupleWords.FindStringSubmatch(text)
	if m == nil {
		p.t.Fatalf("cannot read %q", text)
	}
	hidden, cells, digits := m[1] != "", cellWords.FindAllString(m[2], -1), digitsOf(m[3])
	p.check(text, cells, digits, hidden)
	for _, loss := range lossWords.FindAllStringSubmatch(m[4], -1) {
		lost := digitsOf(loss[1])
		for _, name := range cellWords.FindAllString(loss[2], -1) {
			follows := hidden && slices.Contains(cells, name) && lost&digits == 0 ||
				!hidden && !slices.Contains(cells, name) && lost&^digits == 0
			if !follows || len(cells) != size(digits) || lost&^p.marks[name] != 0 {
				p.t.Fatalf("%q does not follow for %s", text, name)
			}
			p.marks[name] &^= lost
		}
	}
	for _, fill := range fillWords.FindAllStringSubmatch(m[5], -1) {
		p.check(text, fill[1:2], digitsOf(fill[2]), false)
	}
}

// giveUp checks that the sentence shows the unit to be dead.
func (p player) giveUp(text string) {
	if m := deadWords.FindStringSubmatch(text); m != nil {
		cells, digits := cellWords.FindAllString(m[1]+m[3], -1), digitsOf(m[2])
		if p.check(text, cells, digits, false); len(cells) > size(digits) {
			return
		}
	}
	if m := otherWords.FindStringSubmatch(text); m != nil {
		cells, digits := cellWords.FindAllString(m[2], -1), digitsOf(m[1])
		if p.check(text, cells, digits, true); len(cells) < size(digits) {
			return
		}
	}
	p.t.Fatalf("%q is no dead end", text)
}

// Every sentence is true when it is read, and together they remove just what the solver does.
func TestAPlayerCanFollowEveryStep(t *testing.T) {
	puzzles, seen := samples.Puzzles(), map[matching.Kind]bool{}
	testkit.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		e := explanation{puzzle: puzzles[random.IntN(len(puzzles))]}
		for range random.IntN(20) { // spoil it a little
			changed := e.puzzle
			changed[random.IntN(solver.NumCells)] = uint8(max(0, random.IntN(20)-10))
			if _, clash := changed.Clash(); !clash {
				e.puzzle = changed
			}
		}
		if err := e.solve(t.Context(), DefaultMaxSteps); err != nil {
			t.Fatal(err)
		}
		for _, s := range e.steps {
			seen[s.Kind] = true
			follow(t, s)
		}
	})
	if !seen[matching.Filter] || !seen[matching.DeadEnd] {
		t.Errorf("saw only these kinds of step: %v", seen)
	}
}

func follow(t *rapid.T, s step) {
	p := player{t, map[string]matching.Digits{}}
	for i, cell := range s.Unit.Cells() {
		p.marks[cellName(s.Unit, i)] = s.Candidates[cell]
	}
	switch s.Kind {
	case matching.DeadEnd:
		for _, sentence := range s.sentences {
			p.giveUp(sentence.Text)
		}
	case matching.Filter:
		for _, sentence := range s.sentences {
			p.deduce(sentence.Text)
		}
		for i, cell := range s.Unit.Cells() {
			if got, want := p.marks[cellName(s.Unit, i)], s.Candidates[cell]&s.Components[i]; got != want {
				t.Fatalf("%q leaves %s in %s, but the solver leaves %s", s.sentences, spell(got), cell, spell(want))
			}
		}
	}
}
