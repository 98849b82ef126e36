package cdcl

// An analysis is the room in which a conflict becomes a clause.
type analysis struct {
	learned []literal
	marks   []mark  // by variable
	marked  []int32 // the variables whose marks are to be cleared
	// earliest has, for each level, the first place on the trail of the clause's
	// literals of that level, or nowhere.
	earliest []uint16
	single   [1]literal // a reason that is one placement
	// displaced counts the clause's literals that a variable's placement ruled out.
	displaced []uint8
}

const nowhere = 1<<16 - 1

type mark uint8

const (
	unmarked  mark = iota
	inClause       // or resolved on the way to it
	implied        // by the clause's literals
	essential      // not so implied
)

func (a *analysis) reset(variables int) {
	a.displaced = resized(a.displaced, variables)
	a.marks = resized(a.marks, variables)
}

func (a *analysis) mark(variable int, m mark) {
	a.marks[variable], a.marked = m, append(a.marked, int32(variable))
}

// learn derives a clause from a conflict above the floor, and jumps back to
// where it decides something.
func (s *Searcher) learn(conflict clause) {
	a := &s.analysis
	s.traceBack(conflict)
	s.shorten()
	s.gather()
	s.reward()
	for _, v := range a.marked {
		a.marks[v] = unmarked
	}
	a.marked = a.marked[:0]

	back := s.arrange(a.learned)
	s.assert(a.learned, max(back, s.floor), learnedClause)
}

// arrange orders a learned clause for watching, and returns the highest level
// among its literals but the first.
func (s *Searcher) arrange(literals []literal) (highest int) {
	// Most candidates end up ruled out, so a literal that says so is seldom false.
	// Those go to the front, where the next literal to watch is looked for first.
	front := 1
	for i := 1; i < len(literals); i++ {
		if !literals[i].isPlacement() {
			literals[front], literals[i] = literals[i], literals[front]
			front++
		}
	}
	// The second place is for the literal that will be the first to come undone.
	second := 0
	for i := 1; i < len(literals); i++ {
		if level := int(s.causes[literals[i].variable()].level); level > highest {
			second, highest = i, level
		}
	}
	if second > 0 {
		literals[1], literals[second] = literals[second], literals[1]
	}
	return highest
}

// assert goes back to a level at which only the clause's first literal is not
// false, and makes that true.
func (s *Searcher) assert(literals []literal, level int, k kind) {
	s.undo(level)
	reason := unexplained
	if len(literals) > 1 {
		reason = s.store.add(literals, k)
	}
	s.assign(literals[0], reason)
}

// traceBack replaces the conflict's literals of the last level with their
// reasons, latest first, until one is left. That comes first in the clause.
func (s *Searcher) traceBack(conflict clause) {
	a := &s.analysis
	a.learned = append(a.learned[:0], 0)
	learned := a.learned
	level, open, at := uint16(s.level()), 0, s.assigned
	for reason := conflict; ; {
		var literals []literal
		if reason < 0 {
			a.single[0] = literal(^reason)
			literals = a.single[:]
		} else {
			literals = s.store.literals(reason)
			s.store.touch(reason)
		}
		for _, l := range literals {
			v := l.variable()
			if a.marks[v] != unmarked || s.causes[v].level == 0 {
				continue
			}
			a.mark(v, inClause)
			if s.causes[v].level == level {
				open++
			} else {
				learned = append(learned, l)
			}
		}
		at--
		for a.marks[s.trail[at].variable()] == unmarked {
			at--
		}
		open--
		if open == 0 {
			learned[0] = s.trail[at].not()
			a.learned = learned
			return
		}
		reason = s.causes[s.trail[at].variable()].reason
	}
}

// shorten drops the literals that the others imply.
func (s *Searcher) shorten() {
	a := &s.analysis
	a.earliest = a.earliest[:0]
	for range s.level() {
		a.earliest = append(a.earliest, nowhere)
	}
	for _, l := range a.learned[1:] {
		c := s.causes[l.variable()]
		a.earliest[c.level] = min(a.earliest[c.level], c.at)
	}
	kept := 1
	for _, l := range a.learned[1:] {
		if !s.follows(l.variable(), 0) {
			a.learned[kept] = l
			kept++
		}
	}
	a.learned = a.learned[:kept]
}

// gather replaces two or more candidates that one placement ruled out with that
// placement. The clause then says a little less, but in half as many literals.
func (s *Searcher) gather() {
	a := &s.analysis
	for _, l := range a.learned[1:] {
		if by, ok := s.causes[l.variable()].displacer(); ok {
			a.displaced[by.variable()]++
		}
	}
	kept := a.learned[:1]
	for _, l := range a.learned[1:] {
		by, ok := s.causes[l.variable()].displacer()
		if !ok {
			kept = append(kept, l)
			continue
		}
		if count := a.displaced[by.variable()]; count == 1 {
			kept = append(kept, l)
		} else if count > 1 {
			kept = append(kept, by)
		}
		a.displaced[by.variable()] = 0
	}
	a.learned = kept
}

// maxDepth bounds the recursion of follows.
const maxDepth = 100

// follows reports whether a variable's value follows from those of the clause.
func (s *Searcher) follows(variable, depth int) bool {
	a, c := &s.analysis, s.causes[variable]
	if c.at <= a.earliest[c.level] || c.reason == unexplained || depth > maxDepth {
		return false
	}
	if by, ok := c.displacer(); ok {
		return s.known(by.variable(), depth)
	}
	for _, l := range s.store.literals(c.reason) {
		v := l.variable()
		if m := a.marks[v]; m == inClause || m == implied || v == variable {
			continue
		}
		if !s.known(v, depth) {
			return false
		}
	}
	return true
}

// known reports whether a variable is in the clause or follows from it.
func (s *Searcher) known(variable, depth int) bool {
	a := &s.analysis
	if m := a.marks[variable]; m != unmarked {
		return m != essential
	}
	if s.causes[variable].level == 0 || s.follows(variable, depth+1) {
		a.mark(variable, implied)
		return true
	}
	a.mark(variable, essential)
	return false
}
