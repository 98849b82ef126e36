package explain

import (
	"fmt"

	"github.com/gridmill/gridmill/solver/matching"
)

// A step is one of the solver's, with words for it.
type step struct {
	matching.Step
	title     string // "row 4", "guess"
	sentences []sentence
}

// A sentence has no capital and no full stop, since it follows a title.
type sentence struct {
	Text      string `json:"text"`
	Technique string `json:"technique,omitempty"` // "naked pair"
}

// A narrator words the steps of one search, which it must be given in order.
type narrator struct {
	guesses   []guess // those that the position rests on
	solutions int
}

type guess struct {
	step      int
	solutions int // how many had been found before it
}

func (n *narrator) narrate(number int, s *matching.Step) step {
	say := func(title, format string, args ...any) step {
		return step{*s, title, []sentence{{Text: fmt.Sprintf(format, args...)}}}
	}
	u := unitOf(s)
	switch s.Kind {
	case matching.Start:
		return say("start", "pencil into each blank cell the digits that its row, column and box are not given")
	case matching.Filter:
		return step{*s, s.Unit.String(), u.filter(&s.Components)}
	case matching.DeadEnd:
		return step{*s, "dead end in " + s.Unit.String(), u.deadEnd(s.Digits)}
	case matching.Guess:
		n.guesses = append(n.guesses, guess{number, n.solutions})
		return say("guess", "no unit shows anything more, and %s holds %s, so try %s", s.Cell, spell(s.Candidates[s.Cell]), spell(s.Digits))
	case matching.Retract:
		last := n.guesses[s.Depth]
		n.guesses = n.guesses[:s.Depth]
		return say(fmt.Sprintf("back to step %d", last.step), "%s", retraction(s, n.solutions > last.solutions))
	default:
		n.solutions++
		return say(fmt.Sprintf("solution %d", n.solutions), "every cell is filled")
	}
}

// retraction says why a guess is taken back, and what that leaves.
func retraction(s *matching.Step, fruitful bool) string {
	rest := s.Candidates[s.Cell] &^ s.Digits
	if fruitful {
		return fmt.Sprintf("%s in %s leads to no other solution, so any other has %s%s there",
			spell(s.Digits), s.Cell, agree(size(rest), "", "one of "), spell(rest))
	}
	return fmt.Sprintf("%s in %s leads to no solution, so it must be %s%s",
		spell(s.Digits), s.Cell, agree(size(rest), "", "one of "), spell(rest))
}
