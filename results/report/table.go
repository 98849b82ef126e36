package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/safetext"
)

// A table has a row of headings, then rows of a name and some figures.
type table [][]string

// none stands for a figure that was not measured.
const none = "-"

// columns returns the names, and the columns from first up to end.
func (t table) columns(first, end int) table {
	part := make(table, len(t))
	for r, row := range t {
		part[r] = slices.Concat(row[:1], row[first:end])
	}
	return part
}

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
	width    int // of the terminal, or 0 for any
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `<`, `\<`, `>`, `\>`,
	`|`, `\|`, `&`, `\&`, `~`, `\~`, `#`, `\#`, `$`, `\$`,
)

func (d *document) escape(text string) string {
	text = safetext.Terminal(text)
	if d.markdown {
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
	switch {
	case len(t) == 0:
	case d.markdown:
		d.markdownTable(t.padded(d.escape))
	default:
		d.textTable(t.padded(d.escape))
	}
}

func (d *document) markdownTable(t table) {
	d.WriteString("\n")
	for r, row := range t {
		d.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if r == 0 {
			d.WriteString("|:--" + strings.Repeat("|--:", len(row)-1) + "|\n")
		}
	}
}

// textTable puts the columns that do not fit in another table, with the names again.
func (d *document) textTable(t table) {
	line := func(row []string) string { return "  " + strings.Join(row, "  ") }
	isTooWide := func(t table) bool { return d.width > 0 && utf8.RuneCountInString(line(t[0])) > d.width }
	for first, end := 1, 0; first < len(t[0]); first = end {
		end = len(t[0])
		for end > first+1 && isTooWide(t.columns(first, end)) {
			end--
		}
		d.WriteString("\n")
		for _, row := range t.columns(first, end) {
			d.WriteString(strings.TrimRight(line(row), " ") + "\n")
		}
	}
}
