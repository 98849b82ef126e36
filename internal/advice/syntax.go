package advice

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/safetext"
)

// A SyntaxError is a mistake at one place in the text of an option.
type SyntaxError struct {
	Text string
	// Offset is the byte of Text at which the mistake starts.
	Offset int
	Err    error
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("at character %d: %v", utf8.RuneCountInString(e.Text[:e.Offset])+1, e.Err)
}

func (e *SyntaxError) Unwrap() error { return e.Err }

// Pointer returns two lines for a terminal: the text, and a mark under the mistake.
func (e *SyntaxError) Pointer() string {
	indent := utf8.RuneCountInString(safetext.Terminal(e.Text[:e.Offset]))
	return fmt.Sprintf("    %s\n    %s^\n", safetext.Terminal(e.Text), strings.Repeat(" ", indent))
}
