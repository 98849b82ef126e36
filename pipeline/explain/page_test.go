package explain

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A stepper is the page of an explanation, open in a browser.
type stepper struct {
	*browsertest.Tab
	t *testing.T
	e *explanation
}

// load opens the page of e by a link that ends in fragment.
func (s *stepper) load(e *explanation, fragment string) {
	s.t.Helper()
	var html bytes.Buffer
	if err := e.writeHTML(&html); err != nil {
		s.t.Fatal(err)
	}
	s.e = e
	s.LoadAt(html.Bytes(), fragment)
}

func (s *stepper) want(selector, want string) {
	s.t.Helper()
	if got := s.Text(selector); got != want {
		s.t.Errorf("%s reads %q, want %q", selector, got, want)
	}
}

func (s *stepper) wantCount(selector string, want int) {
	s.t.Helper()
	if got := s.Eval(fmt.Sprintf("document.querySelectorAll(%q).length", selector)); got != fmt.Sprint(want) {
		s.t.Errorf("%s of %s, want %d", got, selector, want)
	}
}

// wantAt wants the step at an index, or the conclusion after the last.
func (s *stepper) wantAt(index int) {
	s.t.Helper()
	shown, position, link := s.e.conclusion(), "Conclusion", "#conclusion"
	if index < len(s.e.steps) {
		shown = s.e.steps[index]
		position, link = fmt.Sprintf("Step %d of %d", shown.Number, s.e.total), fmt.Sprint("#step-", shown.Number)
	}
	s.want("#position", position)
	s.want("#picture code", shown.Grid.String())
	if got := s.Text("#title"); !strings.EqualFold(got, shown.Title) || s.Eval("position.hash") != link {
		s.t.Errorf("step %d is titled %q and links to %s, want %q", shown.Number, got, s.Eval("position.hash"), shown.Title)
	}
}

// slideTo moves the slider to the first step whose title starts so.
func (s *stepper) slideTo(title string) *step {
	s.t.Helper()
	index := slices.IndexFunc(s.e.steps, func(s *step) bool { return strings.HasPrefix(s.Title, title) })
	s.Eval(fmt.Sprintf(`(slider.value = %d, slider.dispatchEvent(new Event("input")))`, index))
	s.wantAt(index)
	return s.e.steps[index]
}

func (s *stepper) wantTrue(what, expression string) {
	s.t.Helper()
	if s.Eval(expression) != "true" {
		s.t.Error("it is not so that", what)
	}
}

// inSight is JavaScript for whether the screen shows all of an element, below the bar.
func inSight(selector string) string {
	return fmt.Sprintf(`(box => box.top >= bar.getBoundingClientRect().bottom - 1 && box.bottom <= innerHeight + 1)(
		document.querySelector(%q).getBoundingClientRect())`, selector)
}

// wantWordsWithGridOnPhone steps to the present step anew, on a phone held each way.
func (s *stepper) wantWordsWithGridOnPhone() {
	s.t.Helper()
	test := func() {
		s.Await(`document.documentElement.style.getPropertyValue("--bar") == bar.offsetHeight + "px"`)
		s.Eval(`(scrollTo(0, 0), slider.dispatchEvent(new Event("input")))`)
		s.wantTrue("a phone shows the grid and the words", inSight("#board")+"&&"+inSight("#words"))
		if s.Text("#lines") != "" {
			const lastLine = "#lines ol:last-child li:last-child button"
			s.Eval(fmt.Sprintf("document.querySelector(%q).focus()", lastLine))
			s.wantTrue("a phone shows the grid and a chain's end", inSight("#board")+"&&"+inSight(lastLine))
		}
	}
	s.OnPhone(test)
	s.InLandscape(test)
}

func (m *marks) count() (n int) {
	for _, set := range m {
		n += size(set)
	}
	return n
}

// TestPage shares one browser among its parts, since starting it is the slow part.
func TestPage(t *testing.T) {
	s := &stepper{Tab: browsertest.Open(t, nil), t: t}
	e := explained(t, hard, DefaultMaxSteps)
	e.origin = `</script><img src=x onerror="console.error('ran')">.csv:7`
	s.load(e, "")
	s.want("h1", e.origin+", step by step")
	s.want("#omission", e.omission())
	s.testControls()

	e.origin = "hard.csv:7"
	s.load(e, "#step-23")
	s.wantAt(23)
	s.testFilter(e.steps[23])
	s.wantWordsWithGridOnPhone()
	s.CheckLooks("explain-filter")
	s.slideTo("back to step")
	s.wantCount("#board .pencil.removed", 1)
	s.testLinksAndFocus()
	s.testClash()
	s.slideTo("solution 1")
	s.Press(kb.End)
	s.wantCount("#board .given, #board .proven", solver.NumCells)
	s.CheckLooks("explain-conclusion")

	s.load(explained(t, twoSolutions, DefaultMaxSteps), "#conclusion")
	s.wantCount("#omission", 0)
	s.wantCount("#result .marked:not(i)", 2*4)
	s.wantCount("#board .unproven", 4)
	s.CheckLooks("explain-multiple")

	s.load(explained(t, impossible, DefaultMaxSteps), "#step-1")
	s.wantCount("#graph .vertex[style*=bad]", 7+6)
	s.wantCount("#result .sudoku", 1)
	s.CheckLooks("explain-dead-end")

	s.load(explained(t, hardAndImpossible, DefaultMaxSteps), "#conclusion")
	s.want("#sentences a", "step 2929")
	s.wantCount("#board .outline", 1)

	s.load(explained(t, manyClashing, DefaultMaxSteps), "")
	s.wantCount("#result rect.wrong", 7)

	s.load(explained(t, clashing, DefaultMaxSteps), "")
	s.want("#verdict", "invalid: 5 stands twice in row 1, at r1c1 and r1c2")
	s.wantCount("#result rect.wrong", 2)
	s.wantCount("nav", 0)
	s.CheckLooks("explain-invalid")

	s.testHumanMethod()
}

func (s *stepper) testControls() {
	end := len(s.e.steps)
	pressWithShift := func(key string) {
		s.Eval(fmt.Sprintf(`document.dispatchEvent(new KeyboardEvent("keydown", {key: %q, shiftKey: true}))`, key))
	}
	s.wantAt(0)
	s.wantCount("#first[aria-disabled=true], #back[aria-disabled=true]", 2)
	for _, move := range []struct {
		act  func(string)
		what string
		to   int
	}{
		{s.Press, kb.ArrowLeft, 0},
		{s.Press, kb.ArrowRight, 1},
		{s.Click, "#next", 2},
		{s.Click, "#skip", 5},
		{s.Click, "#back", 4},
		{pressWithShift, "ArrowRight", 5},
		{s.Click, "#last", end},
		{s.Press, kb.ArrowRight, end},
		{s.Click, "#first", 0},
		{s.Press, kb.End, end},
		{s.Press, kb.Home, 0},
	} {
		move.act(move.what)
		if s.wantAt(move.to); s.Eval("location.hash == position.hash") != "true" {
			s.t.Errorf("after %q the address is not the step's link", move.what)
		}
	}
	s.Click("#slider")
	var middle int
	if _, err := fmt.Sscan(s.Eval("slider.value"), &middle); err != nil || middle < end/3 {
		s.t.Fatal("the slider is at", middle, err)
	}
	s.Press(kb.ArrowRight)
	s.wantAt(middle + 1) // once, though the slider has the focus

	gap := slices.IndexFunc(s.e.steps, func(s *step) bool { return s.Hidden > 1 })
	s.Eval(fmt.Sprintf(`location.hash = "#step-%d"`, s.e.steps[gap].Number-1))
	s.Await(fmt.Sprint("slider.value == ", gap))
	s.want("#hidden", fmt.Sprintf("After %d steps not shown:", s.e.steps[gap].Hidden))
}

// testLinksAndFocus starts at the first step that goes back.
func (s *stepper) testLinksAndFocus() {
	s.want("#title a", "step 18")
	s.Click("#title a")
	s.Await("slider.value == 18")
	s.wantTrue("the words take the focus of a link that is gone", "document.activeElement == words")

	s.Click("#first")
	s.wantTrue("a button keeps the focus at the end of its way", "document.activeElement == first")
	s.OnPhone(func() {
		const target = "#picture button"
		s.Await(`document.documentElement.style.getPropertyValue("--bar") == bar.offsetHeight + "px"`)
		s.Eval(fmt.Sprintf(`(e => (scrollBy(0, e.getBoundingClientRect().top - 20), e.focus()))(
			document.querySelector(%q))`, target))
		s.wantTrue("the focus comes out from under the bar", inSight(target))
	})
}

func (s *stepper) testClash() {
	index := slices.IndexFunc(s.e.steps, func(s *step) bool { return s.Warning != "" })
	s.Eval(fmt.Sprintf("go(%d)", index))
	s.wantCount("#board .clash", len(s.e.steps[index].Clashing))
	s.want("#warning", s.e.steps[index].Warning+".")
	s.CheckLooks("explain-clash")
}

// testChainLines chooses the line of a chain that fills its second cell.
func (s *stepper) testChainLines(c argument) {
	const second = "#lines li:nth-child(2) button"
	s.Click(second)
	s.wantCount("#board .node.chosen", len(c.Lines[1].Nodes))
	const opacity = `getComputedStyle(document.querySelector("#board .link%s")).opacity`
	s.wantTrue("the line's arrows stand out", fmt.Sprintf(opacity+" > 2*"+opacity, ".chosen", ":not(.chosen)"))
	s.CheckScreens("explain-line")
	s.Click(second)
	s.wantCount("#board .chosen, #board.choosing", 0)
}

// testFilter holds the drawing of a step with a hidden single and a naked pair
// against its data.
func (s *stepper) testFilter(filter *step) {
	s.want("#sentences em", "hidden single\nnaked pair")
	s.want("#note", "resting on 4 guesses")
	s.wantCount("#board .ring", 4)
	s.wantCount("#board .unproven", len(filter.Unproven))
	edges := 0
	for _, cell := range filter.Graph.Cells {
		edges += size(filter.Candidates[cell])
	}
	s.wantCount("#graph .edge", edges)
	s.wantCount("#graph .edge.matched", 9)
	for _, selector := range []string{"#graph .edge.removed", "#graph .strike", "#board .pencil.removed", "#board .strike"} {
		s.wantCount(selector, filter.Removed.count())
	}
	const colours = `new Set([...document.querySelectorAll(%q)].map(e => getComputedStyle(e).%s)).size`
	if got := s.Eval(fmt.Sprintf(colours, "#graph .vertex[style]", "stroke")); got != "3" {
		s.t.Errorf("%s colours for 3 components", got)
	}
	if got := s.Eval(fmt.Sprintf(colours, "#key b:not([class]), #key .given, #key .guessed", "color")); got != "3" {
		s.t.Errorf("%s colours for given, proven and guessed digits", got)
	}
	const width = `parseFloat(getComputedStyle(document.querySelector("#graph .edge%s")).strokeWidth)`
	if s.Eval(fmt.Sprintf(width+" > 2*"+width, ".matched", ":not(.matched)")) != "true" {
		s.t.Error("the matching is not bold")
	}
}

func rated(t *testing.T, puzzle solver.Grid, maxRating ladder.Value) *explanation {
	t.Helper()
	e := &explanation{puzzle: puzzle}
	if err := e.rate(t.Context(), DefaultMaxSteps, maxRating); err != nil {
		t.Fatal(err)
	}
	return e
}

// needing returns the explanation of the first specimen that has such a step.
func needing(t *testing.T, title string) *explanation {
	t.Helper()
	for _, puzzle := range specimens(t) {
		if e := rated(t, puzzle, 85); slices.ContainsFunc(e.steps, func(s *step) bool { return strings.HasPrefix(s.Title, title) }) {
			return e
		}
	}
	t.Fatal("no puzzle needs", title)
	return nil
}

func (s *stepper) testHumanMethod() {
	s.load(needing(s.t, "XY-wing"), "")
	s.want("#verdict a", fmt.Sprint("step ", s.e.hardest))
	s.Press(kb.ArrowRight)
	s.wantCount("#board .pencil.placed", 1)
	wing := s.slideTo("XY-wing")
	s.wantCount("#board .tint", 3)
	s.wantCount("#board .pencil.removed", wing.Removed.count())
	s.wantWordsWithGridOnPhone()
	s.CheckLooks("explain-wing")

	s.load(needing(s.t, "cell forcing chain"), "")
	chain := s.slideTo("cell forcing chain")
	s.wantCount("#board .supposed", len(chain.Cases))
	s.wantWordsWithGridOnPhone()
	s.CheckLooks("explain-chain")
	for i, c := range chain.Cases {
		s.Click(fmt.Sprintf("#tabs :nth-child(%d)", i+2))
		s.wantCount("#board .node", len(c.Nodes))
		s.wantCount("#lines li", len(c.Lines))
	}
	s.testChainLines(chain.Cases[len(chain.Cases)-1])

	s.load(needing(s.t, "nishio"), "")
	s.slideTo("nishio")
	s.wantCount("#board .node.both", 2) // the two ends of the contradiction
	s.wantWordsWithGridOnPhone()
	s.CheckLooks("explain-both")

	stopped := rated(s.t, gridtest.Grid(s.t, hard), 50)
	s.load(stopped, "#conclusion")
	s.wantCount("#board .given", 21)
	s.wantCount("#board .unproven", solver.NumCells-21)
	if got := s.Text("#sentences"); !strings.Contains(got, "or more") {
		s.t.Errorf("the conclusion names no lower bound: %s", got)
	}
}
