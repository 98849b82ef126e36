package explain

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/draw"
	"github.com/gridmill/gridmill/internal/safetext"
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

	switch {
	case e.result.Status == solver.Multiple:
		marked := e.differences()
		text = fmt.Appendf(text, "The first two differ in the %d cells marked *:\n", len(marked))
		text = append(text, draw.Beside(drawGrid(&e.result.Solution, marked), drawGrid(&e.second, marked))...)
	case e.result.Status.HasSolution():
		text = append(text, drawGrid(&e.result.Solution, nil)...)
	}
	_, err := w.Write(text)
	return err
}

// appendSteps appends a line for each sentence, with the number and the title of
// its step on the first.
func (e *explanation) appendSteps(text []byte) []byte {
	if len(e.steps) == 0 {
		return text
	}
	width := len(strconv.Itoa(len(e.steps) - 1))
	for number, s := range e.steps {
		indent := strings.Repeat("| ", min(s.Depth, maxIndent))
		label, title := strconv.Itoa(number), s.title+":"
		for _, sentence := range s.sentences {
			text = fmt.Appendf(text, "%*s  %s%s %s", width, label, indent, title, sentence.Text)
			if sentence.Technique != "" {
				text = fmt.Appendf(text, " (%s)", sentence.Technique)
			}
			text = append(text, '\n')
			label, title = "", strings.Repeat(" ", len(title))
		}
	}
	if e.omitted > 0 {
		text = fmt.Appendf(text, "%s\n", e.omission())
	}
	return append(text, '\n')
}

func drawGrid(g *solver.Grid, marked []solver.Cell) []byte {
	return draw.Grid(nil, g, func(cell solver.Cell) bool { return slices.Contains(marked, cell) })
}
