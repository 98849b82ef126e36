package page_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/results/page"
	"github.com/gridmill/gridmill/solver"
)

func TestPage(t *testing.T) {
	const name = `<img src=x onerror="console.error('ran')"> & co.csv`
	grid := page.Grid{
		Puzzle: (&solver.Grid{5, 6}).Board(), Solution: (&solver.Grid{5, 7, 9: 8}).Board(),
		Marked: []int{1, 80}, Wrong: []int{9},
	}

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

func TestOtherSizes(t *testing.T) {
	tall, _ := solver.ParseBox("3x2")
	if got, want := (page.Grid{Puzzle: solver.Board{Shape: tall}}).BoxLines(), "M0 0h120v120H0zM40 0v120M80 0v120M0 60h120"; got != want {
		t.Errorf("boxes on end are drawn as %s, want %s", got, want)
	}
	hex, _ := solver.ParseBoard("1" + strings.Repeat(".", 254) + "G")
	squares := page.Grid{Puzzle: hex, Symbols: "0123456789ABCDEF", Wrong: []int{255}}.Squares()
	if got, want := fmt.Sprint(squares), "[{0 0 0 true  []} {300 300 F true wrong []}]"; got != want {
		t.Errorf("16×16 has the squares %s, want %s", got, want)
	}
	marks, _ := solver.ParseBoard("1.......9" + "....5...." + strings.Repeat(".", 711))
	squares = page.Grid{Puzzle: marks}.Squares()
	if len(squares) != 2 || len(squares[0].Pencilmarks) != 2 || squares[0].Pencilmarks[1].Symbol != "9" || squares[1].Symbol != "5" {
		t.Errorf("pencilmarks have the squares %v", squares)
	}
}
