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

// pattern compiles an expression in which CELLS and DIGITS stand for lists.
func pattern(expression string) *regexp.Regexp {
	return regexp.MustCompile(strings.NewReplacer(
		"CELLS", `(r\dc\d(?:(?:, | and | or )r\dc\d)*)`, "DIGITS", `\b(\d(?:(?:, | and | or )\d\b)*)`, "UNIT", `((?:row|column|box) \d)`,
	).Replace(expression))
}

var (
	cellWords   = pattern(`r(\d)c(\d)`)
	nakedWords  = pattern(`^CELLS (?:is|can hold only) DIGITS`)
	hiddenWords = pattern(`^(?:put another way, |the digits )?DIGITS fits? (?:only CELLS|no cell)`)
	lossWords   = pattern(`DIGITS from CELLS`)
	fillWords   = pattern(`CELLS must be DIGITS`)
	emptyWords  = pattern(`^no digit fits CELLS$`)
)

func cellsIn(text string) (cells []solver.Cell) {
	for _, m := range cellWords.FindAllStringSubmatch(text, -1) {
		cells = append(cells, solver.Cell((m[1][0]-'1')*9+m[2][0]-'1'))
	}
	return cells
}

// A player has pencil marks, and believes only what they show.
type player struct {
	t     interface{ Fatalf(string, ...any) }
	marks [solver.NumCells]digits
}

// wantNaked fails unless the cells hold nothing but some digits.
func (p *player) wantNaked(text string, cells []solver.Cell, set digits) {
	for _, c := range cells {
		if p.marks[c]&^set != 0 {
			p.t.Fatalf("%q, but %s holds %v", text, c, digitList(p.marks[c]))
		}
	}
}

// wantHidden fails if any other cell of the unit holds one of some digits.
func (p *player) wantHidden(text string, u solver.Unit, cells []solver.Cell, set digits) {
	for _, c := range u.Cells() {
		if !slices.Contains(cells, c) && p.marks[c]&set != 0 {
			p.t.Fatalf("%q, but %s holds %v", text, c, digitList(p.marks[c]))
		}
	}
}

// readSet checks the naked or hidden set with which a sentence starts.
func (p *player) readSet(text string, u solver.Unit) (cells []solver.Cell, set digits, hidden bool) {
	if m := hiddenWords.FindStringSubmatch(text); m != nil {
		p.wantHidden(text, u, cellsIn(m[2]), digitsOf(m[1]))
		return cellsIn(m[2]), digitsOf(m[1]), true
	}
	if m := nakedWords.FindStringSubmatch(text); m != nil {
		cells, set = cellsIn(m[1]), digitsOf(m[2])
	} else if m := emptyWords.FindStringSubmatch(text); m != nil {
		cells = cellsIn(m[1])
	} else {
		p.t.Fatalf("cannot read %q", text)
	}
	p.wantNaked(text, cells, set)
	return cells, set, false
}

// rubOut removes what the text says to, which must be there and be allowed.
func (p *player) rubOut(text string, allowed func(solver.Cell, digits) bool) {
	for _, loss := range lossWords.FindAllStringSubmatch(text, -1) {
		for _, c := range cellsIn(loss[2]) {
			lost := digitsOf(loss[1])
			if lost&^p.marks[c] != 0 || !allowed(c, lost) {
				p.t.Fatalf("%q does not follow for %s", text, c)
			}
			p.marks[c] &^= lost
		}
	}
}

// Every sentence is true when it is read, and together they remove just what the solver does.
func TestAPlayerCanFollowTheSearch(t *testing.T) {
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
		r := recorder{maxSteps: DefaultMaxSteps}
		if err := e.solve(t.Context(), matching.NewObserved(solver.Options{}, r.observe)); err != nil {
			t.Fatal(err)
		}
		for _, m := range r.shown(e.result.Status) {
			seen[m.Kind] = true
			followMove(t, &m, m.step(&e.puzzle))
		}
	})
	if !seen[matching.Filter] || !seen[matching.DeadEnd] {
		t.Errorf("saw only these kinds of step: %v", seen)
	}
}

func followMove(t *rapid.T, m *move, s *step) {
	p := player{t, s.Candidates}
	switch m.Kind {
	case matching.DeadEnd:
		for _, sentence := range s.Sentences {
			if cells, set, hidden := p.readSet(sentence.Text, m.Unit); len(cells) == size(set) || hidden != (len(cells) < size(set)) {
				t.Fatalf("%q is no dead end", sentence.Text)
			}
		}
	case matching.Filter:
		for _, sentence := range s.Sentences {
			cells, set, hidden := p.readSet(sentence.Text, m.Unit)
			p.rubOut(sentence.Text, func(c solver.Cell, lost digits) bool {
				return len(cells) == size(set) && slices.Contains(cells, c) == hidden && (hidden && lost&set == 0 || !hidden && lost&^set == 0)
			})
			for _, fill := range fillWords.FindAllStringSubmatch(sentence.Text, -1) {
				p.wantNaked(sentence.Text, cellsIn(fill[1]), digitsOf(fill[2]))
			}
		}
		for i, cell := range m.Unit.Cells() {
			if want := digits(m.Candidates[cell] & m.Components[i]); p.marks[cell] != want || s.Candidates[cell]&^s.Removed[cell] != want {
				t.Fatalf("%q leaves %v in %s, but the solver leaves %v", s.Sentences, digitList(p.marks[cell]), cell, digitList(want))
			}
		}
	}
}
