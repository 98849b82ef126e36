package browsertest

import (
	"fmt"
	"strings"
	"testing"
)

// complaints keeps the errors that would fail a test.
type complaints struct {
	testing.TB
	lines []string
}

func (c *complaints) Errorf(format string, args ...any) {
	c.lines = append(c.lines, fmt.Sprintf(format, args...))
}

func TestFaultsAreNoticed(t *testing.T) {
	c := &complaints{TB: t}
	tab := Open(c, []byte(`<body style="background: white"><img src="missing.png"><p style="width: 500px">wide</p>
		<button onclick="this.textContent += '!'">press</button>
		<script>console.error("oh dear"); undefinedFunction()</script>`))
	tab.Click("button")
	tab.Press("\r")
	if got := tab.Text("button"); got != "press!!" {
		t.Errorf("after a click and a key, the button reads %q", got)
	}
	t.Setenv("GRIDMILL_SCREENSHOTS", "")
	tab.CheckLooks("bad")

	got := strings.Join(append(tab.takeFaults(), c.lines...), "\n")
	for _, want := range []string{"requests file:", "oh dear", "undefinedFunction", "dark: the colours", "phone: the page scrolls"} {
		if !strings.Contains(got, want) {
			t.Errorf("no complaint has %q:\n%s", want, got)
		}
	}
}
