package delimited

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

var hint = lines.Pattern(`^(?:\x{FEFF})?"?(?i:sep)=(.)"?[,;\t ]*(?:\r\n|\r|\n)`)

// readHint returns the separator of a "sep=;" line if it is allowed, or else all that are.
func (d *detector) readHint(separators string) string {
	start := d.text[:min(len(d.text), 256)]
	if !bytes.Contains(bytes.ToLower(start), []byte("sep=")) {
		return separators
	}
	if m := hint().FindSubmatch(start); m != nil {
		d.hintAt.End = len(m[0])
		allowed := separators
		if separators == Separators { // the user has named none
			allowed += "^~!$%&@"
		}
		if strings.IndexByte(allowed, m[1][0]) >= 0 {
			return string(m[1])
		}
	}
	return separators
}

// detectSeparator takes Excel's "sep=;" line at its word, then a valid table,
// and otherwise the separator that cuts the most grids out cleanly.
func (d *detector) detectSeparator(separators string) bool {
	separators = d.readHint(separators)
	type fit struct {
		sep separator
		validTable
		score int
	}
	var best, bestValid fit
	text := d.text
	for i, sep := range []byte(separators) {
		if i > 0 && bytes.IndexByte(text, sep) < 0 && (sep != ' ' || bytes.IndexByte(text, '\t') < 0) {
			continue
		}
		f := fit{sep: separator(sep), validTable: separator(sep).validate(text, d.head.Final)}
		d.sep, d.validWidth = f.sep, f.width
		f.score = d.fit()
		if f.score > best.score {
			best = f
		}
		if f.width > 0 && f.score > bestValid.score {
			bestValid = f
		}
	}
	if bestValid.overrules(best.sep) {
		best = bestValid
	}
	d.sep, d.validWidth = best.sep, best.width
	if best.width > 0 {
		d.text = text[:best.end]
	}
	return best.score > 0
}

func (d *detector) fit() (total int) {
	points := [...]int{cells.Trailed: 2, cells.Spread: 4, cells.Compact: 8}
	var g cells.Grid
	for _, r := range d.rows(0, len(d.text)) {
		if d.isComment(r) {
			continue
		}
		score := 0
		for c := range r.fields {
			form, _ := cells.Detect(&g, r.field(c))
			score += points[form]
		}
		isDrawn := func(at cells.Span) bool {
			return d.sep == ' ' && bytes.ContainsAny(at.In(r.text), "|[")
		}
		if n := r.parts().Count; n > 0 && len(r.fields) >= n && !slices.ContainsFunc(r.fields, isDrawn) {
			score += 6
		}
		if score == 0 && (r.holdsGrid() || d.holdsText(r)) {
			score = 1
		}
		total += score
	}
	return total
}
