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
	text = append(text, drawGrid(&e.puzzle, clashesOf(&e.puzzle).cells())...)
	text = append(text, '\n')
	text = e.appendSteps(text)
	text = fmt.Appendf(text, "%s: %s\n", e.result.Status, e.verdict())
	if e.byTechniques {
		text = fmt.Appendf(text, "%s\n", e.difficulty())
	}
	if reason := e.refutation(); reason != "" {
		text = fmt.Appendf(text, "%s\n", reason)
	}

	switch {
	case e.result.Status == solver.Multiple:
		marked := e.differences()
		text = fmt.Appendf(text, "The first two differ in the %d cells marked *:\n", len(marked))
		text = append(text,
			output.Beside(drawGrid(&e.result.Solution, marked), drawGrid(&e.second, marked))...)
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
	margin := spaces(width + 2)
	key := margin + "(* marks the cells of the pattern or chain, and ! those that change)\n"
	for _, s := range e.steps {
		if s.Hidden > 0 {
			text = fmt.Appendf(text, "%s(%s not shown)\n", margin, human.Plural(s.Hidden, "step"))
		}
		text = s.appendNumbered(text, width)
		if e.byTechniques && s.Landmark {
			text = append(s.appendCandidates(text, margin), key...)
			key = ""
		}
	}
	if omission := e.omission(); omission != "" {
		text = fmt.Appendf(text, "%s\n", omission)
	}
	return append(text, '\n')
}

// appendNumbered appends the step's words behind its number, which is padded to a width.
func (s *step) appendNumbered(text []byte, width int) []byte {
	return s.appendText(text, strconv.FormatInt(s.Number, 10), width)
}

// appendText appends a line for each sentence, with the label and the title on the
// first, and then the cases.
func (w *words) appendText(text []byte, label string, width int) []byte {
	width = max(width, len(label))
	bars := strings.Repeat("| ", min(w.Depth, maxIndent))
	title := w.Title + ": "
	sentences := w.Sentences
	if w.Warning != "" {
		sentences = append(slices.Clip(sentences), sentence{Text: "(" + w.Warning + ")"})
	}
	for _, sentence := range sentences {
		text = appendAll(text, spaces(width-len(label)), label, "  ", bars, title, sentence.Text)
		if sentence.Technique != "" {
			text = appendAll(text, " (", sentence.Technique, ")")
		}
		text = append(text, '\n')
		label, title = "", spaces(len(title))
	}
	for _, c := range w.Cases {
		bullet := "  - "
		for _, l := range c.Lines {
			text = appendAll(text, spaces(width), bullet, spaces(4*l.Indent), l.Text, "\n")
			bullet = "    "
		}
	}
	return text
}

func spaces(n int) string { return strings.Repeat(" ", n) }

func appendAll(text []byte, parts ...string) []byte {
	for _, part := range parts {
		text = append(text, part...)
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
	before := [9]string{0: margin + "|", 3: "|", 6: "|"} // each column
	for c, cell := range cells {
		if c%27 == 0 {
			text = append(text, rule...)
		}
		text = fmt.Appendf(text, "%s%-*s ", before[c%9], widths[c%9], cell)
		if c%9 == 8 {
			text = append(text, "|\n"...)
		}
	}
	return append(text, rule...)
}

func drawGrid(g *solver.Grid, marked []solver.Cell) []byte {
	return output.DrawGrid(nil, g, func(cell solver.Cell) bool { return slices.Contains(marked, cell) })
}
