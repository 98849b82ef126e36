package human

import (
	"fmt"
	"strings"
	"time"

	"github.com/gridmill/gridmill/internal/safetext"
)

// A Sheet is the text so far. The zero value is empty.
type Sheet struct{ text strings.Builder }

// Section adds lines, which may quote the user's text, with a label before the first.
func (s *Sheet) Section(label string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(&s.text, "%-9s%s\n", label, safetext.Terminal(line))
		label = ""
	}
}

// Speed adds the section on how fast some things, in the plural, went, and how long they took.
func (s *Sheet) Speed(things string, rate float64, wall time.Duration) {
	s.Section("speed", fmt.Sprintf("%s %s/s, %s in all", Number(rate), things, Nanoseconds(wall)))
}

// String returns the text.
func (s *Sheet) String() string { return s.text.String() }

// FileLines returns a line for each of the first ten files, and one that counts the rest.
func FileLines[F fmt.Stringer](files []F) (lines []string) {
	const shown = 10
	for i, file := range files {
		if i == shown {
			return append(lines, "and "+Plural(len(files)-i, "more file"))
		}
		lines = append(lines, file.String())
	}
	return lines
}
