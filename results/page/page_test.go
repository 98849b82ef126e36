package page_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/results/page"
	"github.com/gridmill/gridmill/solver"
)

func TestPage(t *testing.T) {
	const name = `<img src=x onerror="console.error('ran')"> & co.csv`
	grid := page.Grid{Marked: []solver.Cell{1, 80}, Wrong: []solver.Cell{9}}
	grid.Puzzle[0], grid.Puzzle[1] = 5, 6
	grid.Solution[0], grid.Solution[1], grid.Solution[9] = 5, 7, 8

	var html bytes.Buffer
	err := page.Template(nil, `{{define "title"}}{{.Name}}{{end}}
		{{define "body"}}<h1>{{.Name}}</h1><div class="card">{{template "grid" .Grid}}</div>{{end}}`).
		Execute(&html, map[string]any{"Name": name, "Grid": grid})
	if err != nil {
		t.Fatal(err)
	}

	tab := browsertest.Open(t, html.Bytes())
	for selector, want := range map[string]string{"h1": name, ".given": "5", "text:not(.given)": "7\n8"} {
		if got := tab.Text(selector); got != want {
			t.Errorf("%s reads %q, want %q", selector, got, want)
		}
	}
	if got := tab.Eval(`[...document.querySelectorAll(".marked")].map(r => [r.x.baseVal.value, r.y.baseVal.value]).join(" ")`); got != "20,0 160,160" {
		t.Errorf("marks are at %s", got)
	}
	if got := tab.Eval(`document.querySelector(".wrong").y.baseVal.value`); got != "20" {
		t.Errorf("the wrong cell is at y = %s", got)
	}
	tab.CheckLooks("page")

	for _, prepare := range []string{
		`"with the clipboard object"`,
		`(Object.defineProperty(navigator, "clipboard", {}), document.querySelector(".copy code").prepend("!"))`,
	} {
		tab.Eval(prepare)
		tab.Eval(`(window.copied = false, new MutationObserver(() => window.copied = true).observe(document.querySelector(".copy button"), {childList: true}))`)
		tab.Click(".copy button")
		tab.Await("window.copied")
		if got, want := tab.Clipboard(), tab.Text(".copy code"); got != want || !strings.HasSuffix(got, grid.Solution.String()) {
			t.Errorf("after %s, the button copies %q, want %q", prepare, got, want)
		}
	}
}
