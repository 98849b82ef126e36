package explain

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// maxIndent is the depth of guesses beyond which steps are set in no further. A
// sparse grid takes dozens, and would march off the screen.
const maxIndent = 8

// writeText writes the puzzle, the steps and the result for a terminal.
func (e *explanation) writeText(w io.Writer) error {
	var text []byte
	if e.origin != "" {
		text = fmt.Appendf(text, "%s\n", safetext.Terminal(e.origin))
	}
	text = append(text, drawGrid(&e.puzzle, e.clashing())...)
	text = append(text, '\n')
	text = e.appendSteps(text)
	text = fmt.Appendf(text, "%s: %s\n", e.result.Status, e.verdict())
	if e.byTechniques {
		text = fmt.Appendf(text, "%s\n", e.difficulty())
	}

	switch {
	case e.result.Status == solver.Multiple:
		marked := e.differences()
		text = fmt.Appendf(text, "The first two differ in the %d cells marked *:\n", len(marked))
		text = append(text, output.Beside(drawGrid(&e.result.Solution, marked), drawGrid(&e.second, marked))...)
	case e.result.Status.HasSolution():
		text = append(text, drawGrid(&e.result.Solution, nil)...)
	}
	_, err := w.Write(text)
	return err
}

func (e *explanation) appendSteps(text []byte) []byte {
	if len(e.steps) == 0 {
		return text
	}
	width := len(strconv.FormatInt(e.lastShown(), 10))
	margin := strings.Repeat(" ", width+2)
	key := margin + "(* marks the cells of the pattern or chain, and ! those that change)\n"
	for _, s := range e.steps {
		if s.Hidden > 0 {
			text = fmt.Appendf(text, "%s(%s not shown)\n", margin, human.Plural(s.Hidden, "step"))
		}
		text = s.appendWords(text, width)
		if e.byTechniques && s.Landmark {
			text, key = append(s.appendCandidates(text, margin), key...), ""
		}
	}
	if omission := e.omission(); omission != "" {
		text = fmt.Appendf(text, "%s\n", omission)
	}
	return append(text, '\n')
}

// appendWords appends a line for each sentence, with the step's number and title
// on the first, and then the cases.
func (s *step) appendWords(text []byte, width int) []byte {
	indent := strings.Repeat("| ", min(s.Depth, maxIndent))
	label, title := strconv.FormatInt(s.Number, 10), s.Title+":"
	for _, sentence := range s.Sentences {
		text = fmt.Appendf(text, "%*s  %s%s %s", width, label, indent, title, sentence.Text)
		if sentence.Technique != "" {
			text = fmt.Appendf(text, " (%s)", sentence.Technique)
		}
		text = append(text, '\n')
		label, title = "", strings.Repeat(" ", len(title))
	}
	for _, c := range s.Cases {
		bullet := "-"
		for _, l := range c.Lines {
			text = fmt.Appendf(text, "%*s  %s %*s%s\n", width, "", bullet, 4*l.Indent, "", l.Text)
			bullet = " "
		}
	}
	return text
}

// appendCandidates draws the position with its pencil marks. A cell that the step
// changes is marked !, and any other that its reason is about *.
func (s *step) appendCandidates(text []byte, margin string) []byte {
	signs := map[solver.Cell]string{}
	for c := range s.Tints {
		signs[c] = "*"
	}
	for _, c := range s.Cases {
		for _, n := range c.Nodes {
			signs[n.Cell] = "*"
		}
	}
	var cells [solver.NumCells]string
	var widths [9]int
	for c := range solver.Cell(solver.NumCells) {
		set := s.Candidates[c]
		if s.Grid[c] != 0 {
			set = only(s.Grid[c])
		}
		if s.Removed[c]|s.Placed[c] != 0 {
			signs[c] = "!"
		}
		cells[c] = fmt.Sprintf("%1s", signs[c])
		for digit := range set.All() {
			cells[c] += strconv.Itoa(int(digit))
		}
		widths[c%9] = max(widths[c%9], len(cells[c]))
	}

	rule := margin
	for stack := range slices.Chunk(widths[:], 3) {
		rule += "+" + strings.Repeat("-", stack[0]+stack[1]+stack[2]+3)
	}
	rule += "+\n"
	for c, cell := range cells {
		if c%27 == 0 {
			text = append(text, rule...)
		}
		text = fmt.Appendf(text, "%s%-*s ", [9]string{0: margin + "|", 3: "|", 6: "|"}[c%9], widths[c%9], cell)
		if c%9 == 8 {
			text = append(text, "|\n"...)
		}
	}
	return append(text, rule...)
}

func drawGrid(g *solver.Grid, marked []solver.Cell) []byte {
	return output.DrawGrid(nil, g, func(cell solver.Cell) bool { return slices.Contains(marked, cell) })
}
