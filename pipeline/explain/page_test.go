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
	"github.com/gridmill/gridmill/solver/matching"
)

func pageOf(t *testing.T, e *explanation) []byte {
	t.Helper()
	var html bytes.Buffer
	if err := e.writeHTML(&html); err != nil {
		t.Fatal(err)
	}
	return html.Bytes()
}

// A stepper is the page of an explanation, open in a browser.
type stepper struct {
	*browsertest.Tab
	t *testing.T
	e *explanation
}

func (s stepper) want(selector, want string) {
	s.t.Helper()
	if got := s.Text(selector); got != want {
		s.t.Errorf("%s reads %q, want %q", selector, got, want)
	}
}

func (s stepper) wantCount(selector string, want int) {
	s.t.Helper()
	if got := s.Eval(fmt.Sprintf("document.querySelectorAll(%q).length", selector)); got != fmt.Sprint(want) {
		s.t.Errorf("%s of %s, want %d", got, selector, want)
	}
}

func (s stepper) wantAt(number int) {
	s.t.Helper()
	s.want("#position", fmt.Sprintf("Step %d of %d", number, len(s.e.steps)-1))
	if got, want := s.Text("#title"), s.e.steps[number].title; !strings.EqualFold(got, want) {
		s.t.Errorf("step %d is titled %q, want %q", number, got, want)
	}
}

// slideTo moves the slider to a step.
func (s stepper) slideTo(number int) {
	s.t.Helper()
	s.Eval(fmt.Sprintf(`(slider.value = %d, slider.dispatchEvent(new Event("input")))`, number))
	s.wantAt(number)
}

// TestPage shares one browser among its parts, since starting it is the slow part.
func TestPage(t *testing.T) {
	e := explained(t, hard, 70)
	e.origin = `</script><img src=x onerror="console.error('ran')">.csv:7`
	tab := browsertest.Open(t, pageOf(t, e))
	s := stepper{tab, t, e}
	s.want("h1", e.origin+", step by step")
	s.want("#omission", e.omission())
	s.testControls()
	s.testPictures()

	e.origin = "hard.csv:7"
	tab.Load(pageOf(t, e))
	s.slideTo(23)
	tab.CheckLooks("explain-filter")
	s.slideTo(18)
	tab.CheckLooks("explain-guess")

	s.e = explained(t, twoSolutions, DefaultMaxSteps)
	tab.Load(pageOf(t, s.e))
	s.wantCount("#omission", 0)
	s.wantCount("#result .marked", 2*4)
	s.Press(kb.End)
	s.wantCount("#board .filled", solver.NumCells)
	tab.CheckLooks("explain-multiple")

	s.e = explained(t, impossible, DefaultMaxSteps)
	tab.Load(pageOf(t, s.e))
	s.Press(kb.ArrowRight)
	s.wantCount("#graph .vertex[style*=bad]", 7+6)
	s.wantCount("#result", 0)
	tab.CheckLooks("explain-dead-end")

	s.e = explained(t, clashing, DefaultMaxSteps)
	tab.Load(pageOf(t, s.e))
	s.want("#verdict", "invalid: 5 stands twice in row 1, at r1c1 and r1c2")
	s.wantCount("#result .marked", 2)
	s.wantCount("nav", 0)
	tab.CheckLooks("explain-invalid")
}

func (s stepper) testControls() {
	last := len(s.e.steps) - 1
	pressWithShift := func(key string) {
		s.Eval(fmt.Sprintf(`document.dispatchEvent(new KeyboardEvent("keydown", {key: %q, shiftKey: true}))`, key))
	}
	s.wantAt(0)
	s.wantCount("#first:disabled, #back:disabled", 2)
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
		{s.Press, kb.ArrowLeft, 3},
		{pressWithShift, "ArrowRight", 5},
		{s.Click, "#last", last},
		{s.Press, kb.ArrowRight, last},
		{s.Click, "#first", 0},
		{s.Press, kb.End, last},
		{s.Press, kb.Home, 0},
		{s.Click, "#slider", last / 2},
		{s.Press, kb.ArrowRight, last/2 + 1}, // once, though the slider has the focus
	} {
		move.act(move.what)
		s.wantAt(move.to)
	}
}

// testPictures holds the drawing of a step of each kind against the solver's own data.
func (s stepper) testPictures() {
	for _, kind := range []matching.Kind{matching.Guess, matching.DeadEnd, matching.Retract} {
		number := slices.IndexFunc(s.e.steps, func(step step) bool { return step.Kind == kind })
		s.slideTo(number)
		s.wantCount("#sentences li", len(s.e.steps[number].sentences))
	}
	s.wantCount("#board .pencil.removed", 1)

	const number = 23 // it has a hidden single and a naked pair
	s.slideTo(number)
	s.want("#sentences em", "hidden single\nnaked pair")
	step, edges, removed, components := s.e.steps[number], 0, 0, map[matching.Digits]bool{}
	u := unitOf(&step.Step)
	for i, candidates := range u.candidates {
		edges += size(candidates)
		removed += size(candidates &^ step.Components[i])
		if !u.settled(i) {
			components[step.Components[i]] = true
		}
	}
	s.wantCount("#graph .edge", edges)
	s.wantCount("#graph .edge.matched", 9)
	for _, selector := range []string{"#graph .edge.removed", "#graph .strike", "#board .pencil.removed", "#board .strike"} {
		s.wantCount(selector, removed)
	}
	const colours = `new Set([...document.querySelectorAll("#graph .vertex[style]")].map(v => getComputedStyle(v).stroke)).size`
	if got := s.Eval(colours); got != fmt.Sprint(len(components)) {
		s.t.Errorf("%s colours for %d components", got, len(components))
	}
	const width = `parseFloat(getComputedStyle(document.querySelector("#graph .edge%s")).strokeWidth)`
	if s.Eval(fmt.Sprintf(width+" > 2*"+width, ".matched", ":not(.matched)")) != "true" {
		s.t.Error("the matching is not bold")
	}
}
