package table

import (
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/human"
)

// Strict returns the layout, without puzzles, of CSV or TSV whose header is the last
// row of head, and starts at an offset. Each row must have as many fields.
func Strict(head []byte, start int) *format.Layout {
	sep, l := separator(','), &format.Layout{Kind: format.KindCSV, Description: "CSV with header"}
	// CSV quotes its tabs, but TSV need not quote its commas.
	header, inQuotes := lines.Content(head[start:]), false
	for _, c := range header {
		if inQuotes = inQuotes != (c == '"'); c == '\t' && !inQuotes {
			sep, l.Kind, l.Description = '\t', format.KindTSV, "TSV with header"
		}
	}
	names, _ := sep.split(nil, header)
	for _, name := range names {
		l.Columns = append(l.Columns, string(unquote(name.In(header), new([]byte))))
	}
	split := func(before []cells.Span, text, row []byte) ([]cells.Span, error) {
		fields, unclosed := sep.split(before, lines.Content(row))
		if n := len(fields) - len(before); unclosed {
			return nil, errUnclosed
		} else if n != len(names) {
			return nil, fmt.Errorf("the row has %s, want %d (the file may be cut short)", human.Plural(n, "cell"), len(names))
		}
		cells.Shift(fields[len(before):], cells.Of(text, row).Start)
		return fields, nil
	}
	content := func(field []byte, scratch *[]byte) []byte {
		if len(field) == 0 || field[0] != '"' {
			return field
		}
		return unquote(field, scratch)
	}
	l.Syntax = &format.Strict{Width: len(names), Quotes: true, Body: int64(len(head)), Split: split, Unquote: content}
	return l
}
