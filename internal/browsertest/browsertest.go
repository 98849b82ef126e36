// Package browsertest opens pages in headless Chromium for tests. A page fails
// its test if it logs an error or asks for any other file.
//
// Long tests open each page in Firefox too. With GRIDMILL_SCREENSHOTS set to a folder,
// [Tab.CheckLooks] saves pictures there.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// timeLimit bounds the life of a browser, so that a stuck page fails its test.
const timeLimit = 8 * time.Minute

// A Tab is a browser that shows one page at a time, until its test ends.
type Tab struct {
	t    testing.TB
	ctx  context.Context
	html []byte

	mu     sync.Mutex
	url    string
	faults []string
}

// Open starts a browser and loads html in it. It skips the test if there is no
// Chromium on PATH.
func Open(t testing.TB, html []byte) *Tab {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findBrowser(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root with one
		chromedp.StartTimeout(timeLimit),
	)
	tab := &Tab{t: t}
	ctx, stopTimer := context.WithTimeout(context.Background(), timeLimit)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(tab.watch))
	tab.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopTimer()
		for _, fault := range tab.takeFaults() {
			t.Error(fault)
		}
	})
	tab.emulate(light)
	tab.Load(html)
	return tab
}

func findBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no chromium on PATH")
	return ""
}

// Load replaces the page, which is much quicker than opening another browser.
func (tab *Tab) Load(html []byte) {
	tab.t.Helper()
	tab.LoadAt(html, "")
}

// LoadAt is [Tab.Load] by a link that ends in a fragment, such as "#top".
func (tab *Tab) LoadAt(html []byte, fragment string) {
	tab.t.Helper()
	path := filepath.Join(tab.t.TempDir(), "page.html")
	tab.must(os.WriteFile(path, html, 0o600))
	tab.mu.Lock()
	tab.html, tab.url = html, fileURL(path)
	tab.mu.Unlock()
	tab.must(chromedp.Do(tab.ctx, chromedp.Navigate(fileURL(path)+fragment)))
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Eval returns the value of a JavaScript expression, as a string.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	tab.must(err)
	return value
}

// Await waits until a JavaScript expression is true.
func (tab *Tab) Await(expression string) {
	tab.t.Helper()
	for tab.Eval(expression) != "true" { // which fails once the time limit is over
		time.Sleep(10 * time.Millisecond)
	}
}

// Text returns a line for each element that matches a CSS selector: its text,
// with each run of white space as one space.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return tab.Eval(fmt.Sprintf(`[...document.querySelectorAll(%q)]
		.map(e => (e.innerText ?? e.textContent).trim().replace(/\s+/g, " ")).join("\n")`, selector))
}

// Click clicks the first element that matches a CSS selector.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.must(chromedp.Do(tab.ctx, chromedp.Click(chromedp.CSS(selector))))
}

// Press types keys, which package chromedp/kb names.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	tab.must(chromedp.Do(tab.ctx, chromedp.KeyEvent(keys)))
}

// Clipboard returns the text that has been copied.
func (tab *Tab) Clipboard() string {
	tab.t.Helper()
	tab.Eval(`document.body.appendChild(Object.assign(document.createElement("input"), {id: "pasted"})).focus()`)
	_, err := chromedp.Call(tab.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
	tab.must(err)
	return tab.Eval(`document.body.removeChild(pasted).value`)
}

func (tab *Tab) must(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatalf("browser: %v", err)
	}
}

// watch notes the events that a sound page never causes.
func (tab *Tab) watch(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Request.URL != tab.url && !strings.HasPrefix(e.Request.URL, "data:") {
			tab.faults = append(tab.faults, "the page requests "+e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		tab.faults = append(tab.faults, "the page throws "+(&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			fault := "the page logs an error:"
			for _, arg := range e.Args {
				fault += " " + string(arg.Value) + arg.Description
			}
			tab.faults = append(tab.faults, fault)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			tab.faults = append(tab.faults, "the browser logs an error: "+e.Entry.Text)
		}
	}
}

func (tab *Tab) takeFaults() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	faults := tab.faults
	tab.faults = nil
	return faults
}
