package explain

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// claim returns "r1c2 is 3" or "r1c2 is not 3".
func claim(c ladder.Candidate, on bool) string {
	if on {
		return c.Cell.String() + " is " + digitName(c.Digit)
	}
	return c.Cell.String() + " is not " + digitName(c.Digit)
}

func claims(candidates []ladder.Candidate) (all []string) {
	for _, c := range candidates {
		all = append(all, claim(c, true))
	}
	return all
}

// chain returns the reason of any chain, and a case for each of its branches.
func (d deduction) chain() (reason string, cases []argument) {
	var cells []solver.Cell
	var assumed digits
	for _, b := range d.Branches {
		cases = append(cases, argumentOf(b))
		cells = append(cells, b[0].Cell)
		assumed |= only(b[0].Digit)
	}
	first, last := d.Branches[0][0], d.Branches[0][len(d.Branches[0])-1]
	start, end := claim(first.Candidate, first.On), claim(last.Candidate, last.On)
	switch d.Form {
	case ladder.Cycle:
		cases[0].Nodes[0].From = []int{len(cases[0].Nodes) - 1}
		text := "that leads back to the start; if " + claim(first.Candidate, !first.On) +
			", the loop runs backwards, with every claim the other way round"
		cases[0].Lines = append(cases[0].Lines, line{Text: text, Nodes: []int{0}})
		return d.cycle(), cases
	case ladder.Reversal:
		return "supposing that " + start + " leads to the opposite", cases
	case ladder.Contradiction:
		return fmt.Sprintf("if %s, then %s both is and is not %d", start, last.Cell, last.Digit), cases
	case ladder.OnOrOff:
		return fmt.Sprintf("whether %s or not, %s", claim(first.Candidate, true), end), cases
	case ladder.EachDigit:
		return fmt.Sprintf("%s is %s, and in each case %s",
			first.Cell, oneOf(digitList(assumed)), end), cases
	default:
		return fmt.Sprintf("the %d of %s is in %s, and in each case %s",
			first.Digit, d.Units[0], oneOf(cells), end), cases
	}
}

// cycle names, for each removal, two cells of the loop of which one has the digit.
func (d deduction) cycle() string {
	var pairs []string
	for _, victim := range d.Removed {
		var pair []solver.Cell
		for _, on := range []bool{true, false} {
			ring := d.Branches[0]
			i := slices.IndexFunc(ring, func(n ladder.Node) bool {
				return n.On == on && n.Digit == victim.Digit && sees(n.Cell, victim.Cell)
			})
			pair = append(pair, ring[i].Cell)
		}
		if text := fmt.Sprintf("%s is %d", oneOf(pair), victim.Digit); !slices.Contains(pairs, text) {
			pairs = append(pairs, text)
		}
	}
	return "whichever way round the loop runs, " + list(pairs, ", and ")
}

// argumentOf words a branch with a line for each cell that it fills, which also
// says what that rules out. A player can act on the lines in turn.
func argumentOf(b ladder.Branch) argument {
	a := argument{Nodes: make([]node, len(b))}
	nodesOf := make([][]int, len(b)) // of each line, by the node that begins it
	for i, n := range b {
		a.Nodes[i] = node{n.Cell, n.Digit, n.On, n.Parents}
		begins := i
		switch n.Cause {
		case ladder.SameCell, ladder.SameUnit:
			begins = n.Parents[0]
		case ladder.InnerStep:
			begins = slices.IndexFunc(b, func(other ladder.Node) bool { return other.Inner == n.Inner })
		}
		nodesOf[begins] = append(nodesOf[begins], i)
	}
	for _, nodes := range nodesOf {
		if nodes != nil {
			a.addLine(b, nodes)
		}
	}
	return a
}

// addLine words some nodes of a branch, of which the first leads to the others.
func (a *argument) addLine(b ladder.Branch, nodes []int) {
	var text string
	var inner []argument
	follow := nodes[1:]
	switch n := &b[nodes[0]]; n.Cause {
	case ladder.Assumed:
		text = "suppose " + claim(n.Candidate, n.On)
	case ladder.OnlyDigit:
		text = claim(n.Candidate, true) + ", its last candidate"
	case ladder.OnlyPlace:
		text = claim(n.Candidate, true) + ", the last place for it in " + n.Unit.String()
	default:
		text, inner = deduction{n.Inner}.reason()
		text, follow = nameOf(n.Inner.Technique)+": "+text, nodes
	}
	if len(follow) > 0 {
		var ruledOut marks
		for _, i := range follow {
			ruledOut[b[i].Cell] |= only(b[i].Digit)
		}
		text += "; then " + ruledOut.denial()
	}
	a.Lines = append(a.Lines, line{Text: text, Nodes: nodes})
	for _, c := range inner {
		for _, l := range c.Lines {
			a.Lines = append(a.Lines, line{Text: l.Text, Indent: l.Indent + 1, Nodes: nodes})
		}
	}
}
