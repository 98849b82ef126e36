package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// A look is a screen on which a page must be legible.
type look struct {
	name, scheme  string
	width, height int64
}

var (
	light     = look{"light", "light", 1200, 800}
	dark      = look{"dark", "dark", 1200, 800}
	phone     = look{"phone", "light", 360, 740}
	landscape = look{"landscape", "light", 740, 360}
)

// brightness is JavaScript for the brightness, from 0 to 255, of a colour of the body.
const brightness = `getComputedStyle(document.body).%s.match(/\d+/g).slice(0, 3).reduce((sum, c) => sum + c/3, 0)`

// CheckLooks shows the page in light, in dark and on a phone held both ways.
// It fails the test if the page ignores the colour scheme or scrolls sideways.
// Pictures, if asked for, are called NAME-light.png and so on.
func (tab *Tab) CheckLooks(name string) {
	tab.t.Helper()
	tab.CheckScreens(name)
	if t, ok := tab.t.(*testing.T); ok {
		t.Run(name+" in Firefox", func(t *testing.T) { tab.compareFirefox(t, name) })
	}
}

// CheckScreens is [Tab.CheckLooks] without Firefox. It is for a page that clicks have
// changed, since Firefox would see it as it was loaded.
func (tab *Tab) CheckScreens(name string) {
	tab.t.Helper()
	ink, paper := fmt.Sprintf(brightness, "color"), fmt.Sprintf(brightness, "backgroundColor")
	for _, l := range []look{dark, phone, landscape, light} {
		tab.emulate(l)
		brighter, darker := paper, ink
		if l.scheme == "dark" {
			brighter, darker = ink, paper
		}
		if tab.Eval(fmt.Sprintf("%s - %s > 150", brighter, darker)) != "true" {
			tab.t.Errorf("%s, %s: the colours are not those of a %s page", name, l.name, l.scheme)
		}
		if tab.Eval("document.documentElement.scrollWidth > innerWidth") != "false" {
			tab.t.Errorf("%s, %s: the page scrolls sideways", name, l.name)
		}
		tab.screenshot(name + "-" + l.name + ".png")
	}
}

// OnPhone calls test while the screen is a phone's.
func (tab *Tab) OnPhone(test func()) {
	tab.t.Helper()
	tab.emulate(phone)
	defer tab.emulate(light)
	test()
}

// InLandscape calls test while the screen is that of a phone on its side.
func (tab *Tab) InLandscape(test func()) {
	tab.t.Helper()
	tab.emulate(landscape)
	defer tab.emulate(light)
	test()
}

func (tab *Tab) emulate(l look) {
	tab.t.Helper()
	tab.must(chromedp.Do(tab.ctx, chromedp.EmulateViewport(l.width, l.height)))
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: l.scheme}},
	})
	tab.must(err)
}

func (tab *Tab) screenshot(name string) {
	tab.t.Helper()
	folder := os.Getenv("GRIDMILL_SCREENSHOTS")
	if folder == "" {
		return
	}
	const lossless = 100
	png, err := chromedp.Run(tab.ctx, chromedp.FullScreenshot(lossless))
	tab.must(err)
	tab.must(os.MkdirAll(folder, 0o755))
	tab.must(os.WriteFile(filepath.Join(folder, name), png, 0o644))
}
