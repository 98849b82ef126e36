package browsertest

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/gridmill/gridmill/internal/testkit"
)

// firefoxSettings let a page write to standard output, and keep Firefox off the network.
const firefoxSettings = `user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// pageText is JavaScript for the text of the page, drawings included, on one line.
const pageText = `document.querySelector("main").textContent.trim().replace(/\s+/g, " ")`

// probe makes a page write its faults and its text, a line each.
const probe = `<script>
addEventListener("error", (event) => dump("fault: " + event.message + "\n"));
addEventListener("load", () => {
  if (document.documentElement.scrollWidth > innerWidth) dump("fault: the page scrolls sideways\n");
  dump("text: " + ` + pageText + ` + "\n");
});
</script></head>`

// compareFirefox opens the tab's page in Firefox, where it must have no fault
// and the same text. It is a long test, since each page takes a new Firefox.
func (tab *Tab) compareFirefox(t *testing.T, name string) {
	testkit.Long(t)
	firefox := testkit.Tool(t, "firefox-esr")
	profile := t.TempDir()
	page := filepath.Join(profile, "page.html")
	tab.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	tab.must(os.WriteFile(page, bytes.Replace(tab.html, []byte("</head>"), []byte(probe), 1), 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	defer cancel()
	picture := filepath.Join(cmp.Or(os.Getenv("GRIDMILL_SCREENSHOTS"), profile), name+"-firefox.png")
	cmd := exec.CommandContext(ctx, firefox, "--headless", "--offline", "--no-remote", "--profile", profile,
		"--window-size", "1200", "--screenshot", picture, fileURL(page)+tab.Eval("location.hash"))
	cmd.Env = append(os.Environ(), "HOME="+profile)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	var got string
	for line := range bytes.Lines(output) {
		if fault, ok := bytes.CutPrefix(line, []byte("fault: ")); ok {
			t.Errorf("%s", fault)
		} else if text, ok := bytes.CutPrefix(line, []byte("text: ")); ok {
			got = string(bytes.TrimSpace(text))
		}
	}
	if diff := gocmp.Diff(tab.Eval(pageText), got); diff != "" {
		t.Errorf("-Chromium +Firefox:\n%s", diff)
	}
}
