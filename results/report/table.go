package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/safetext"
)

// A table has a row of headings, then rows of a name and some figures.
type table [][]string

// none stands for a figure that was not measured.
const none = "-"

// padded returns the rows with each cell escaped, and as wide as its column.
func (t table) padded(escape func(string) string) table {
	widths := make([]int, len(t[0]))
	padded := make(table, len(t))
	for r, row := range t {
		for c, cell := range row {
			padded[r] = append(padded[r], escape(cell))
			widths[c] = max(widths[c], utf8.RuneCountInString(padded[r][c]))
		}
	}
	widths[0] = -widths[0] // names stand on the left
	for _, row := range padded {
		for c, cell := range row {
			row[c] = fmt.Sprintf("%*s", widths[c], cell)
		}
	}
	return padded
}

// A document is text being laid out for a terminal, or as Markdown.
type document struct {
	strings.Builder
	markdown bool
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `<`, `\<`, `>`, `\>`,
	`|`, `\|`, `&`, `\&`, `~`, `\~`, `#`, `\#`, `$`, `\$`,
)

func (d *document) escape(text string) string {
	if text = safetext.Terminal(text); d.markdown {
		return markdownEscapes.Replace(text)
	}
	return text
}

// heading starts a section.
func (d *document) heading(text string) {
	if d.Len() > 0 {
		d.WriteString("\n")
	}
	if d.markdown {
		d.WriteString("### " + d.escape(text) + "\n")
	} else {
		d.WriteString(d.escape(text) + "\n")
	}
}

// list writes each item on a line, after the label.
func (d *document) list(label string, items []string) {
	if len(items) > 0 {
		d.WriteString("\n")
	}
	if d.markdown {
		label = "- " + label
	} else {
		label = "  " + label
	}
	for _, item := range items {
		d.WriteString(label + d.escape(item) + "\n")
	}
}

func (d *document) table(t table) {
	if len(t) == 0 {
		return
	}
	d.WriteString("\n")
	for r, row := range t.padded(d.escape) {
		if !d.markdown {
			d.WriteString("  " + strings.Join(row, "  ") + "\n")
			continue
		}
		d.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if r == 0 {
			d.WriteString("|:--" + strings.Repeat("|--:", len(row)-1) + "|\n")
		}
	}
}
