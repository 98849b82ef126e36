package delimited

import (
	"bytes"

	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/quoted"
)

// A separator stands between fields. A space means any run of spaces and tabs,
// and a line end that there is only one field.
type separator byte

// split appends the fields of a record without its line end. Quotes are as in
// RFC 4180, but only a quote at the start of a field is special, and one that
// is never closed is text. Unclosed reports such a one.
func (sep separator) split(fields []cells.Span, text []byte) (_ []cells.Span, unclosed bool) {
	if sep == ' ' {
		return splitWords(fields, text), false
	}
	for at := 0; ; {
		end, open := sep.fieldEnd(text, at)
		fields = append(fields, cells.Span{Start: at, End: end})
		unclosed = unclosed || open >= 0
		if end == len(text) {
			return fields, unclosed
		}
		at = end + 1
	}
}

// fieldEnd returns the end of the field that starts at an offset, and the
// offset of its opening quote if that is never closed, or else -1.
func (sep separator) fieldEnd(text []byte, at int) (end, open int) {
	if at+1 < len(text) && text[at+1] == byte(sep) && text[at] > '"' && text[at] != byte(sep) {
		return at + 1, -1 // a call to IndexByte for each of 81 cells is slow
	}
	at, open = sep.skipPadding(text, at), -1
	if at < len(text) && text[at] == '"' {
		if closed := quoted.CellEnd(text, at); closed >= 0 {
			at = closed
		} else {
			open = at
		}
	}
	if i := bytes.IndexByte(text[at:], byte(sep)); i >= 0 {
		return at + i, open
	}
	return len(text), open
}

func (sep separator) skipPadding(text []byte, at int) int {
	for at < len(text) && text[at] != byte(sep) && !lines.IsEnd(text[at]) {
		n := lines.Space(text[at:])
		if n == 0 {
			break
		}
		at += n
	}
	return at
}

// quotesHideNothing reports whether every quote in text is one of a pair around a
// whole field that needs none, so that each separator and line end is real.
func (sep separator) quotesHideNothing(text []byte) bool {
	isEdge := func(at int) bool {
		return at < 0 || at == len(text) || text[at] == byte(sep) || lines.IsEnd(text[at])
	}
	for at := 0; ; {
		open := bytes.IndexByte(text[at:], '"')
		if open < 0 {
			return true
		}
		open += at
		n := bytes.IndexByte(text[open+1:], '"')
		at = open + n + 2
		if n < 0 || sep == ' ' || !isEdge(open-1) || !isEdge(at) {
			return false
		}
		field := text[open:at]
		if bytes.IndexByte(field, byte(sep)) >= 0 || bytes.IndexByte(field, '\n') >= 0 {
			return false
		}
	}
}

func isGap(c byte) bool { return c == ' ' || c == '\t' }

func splitWords(fields []cells.Span, text []byte) []cells.Span {
	for at := 0; ; {
		at = len(text) - len(lines.TrimLeft(text[at:]))
		if at == len(text) {
			return fields
		}
		end := at
		if text[at] == '"' {
			end = max(at, quoted.CellEnd(text, at))
		}
		for end < len(text) && !isGap(text[end]) {
			end++
		}
		fields = append(fields, cells.Span{Start: at, End: end})
		at = end
	}
}

// unquote returns the content of a field, which it builds in scratch if it must.
func unquote(field []byte, scratch *[]byte) []byte {
	text := lines.Trim(field)
	if len(text) < 2 || text[0] != '"' || quoted.CellEnd(text, 0) != len(text) {
		return field
	}
	content := text[1 : len(text)-1]
	if bytes.IndexByte(content, '"') < 0 {
		return content
	}
	*scratch = (*scratch)[:0]
	for i := 0; i < len(content); i++ {
		*scratch = append(*scratch, content[i])
		if content[i] == '"' {
			i++
		}
	}
	return *scratch
}

// bare returns a field without quotes and padding, as a name or for comparing.
func bare(field []byte) []byte { return lines.Trim(unquote(field, new([]byte))) }

// size is like [lines.Size], for a record. One goes on past its first line
// only if its quotes close properly and within reach. Unless that gives it the
// width of a valid table, they must also enclose no other record. So a stray
// quote costs one row and not the file.
func (sep separator) size(text []byte, final bool, width int) int {
	first := lines.Size(text, final)
	if sep == ' ' || bytes.IndexByte(text[:first], '"') < 0 || lines.IsComment(text[:first]) {
		return first
	}
	if len(text) > limits.QuotedRecord {
		text, final = text[:max(first, limits.QuotedRecord+1)], true
	}
	at, end, column, encloses := 0, first, 0, false
	for range limits.SpanningFields + 1 {
		var open int
		open, column = sep.firstUnclosed(text[:end], at, column)
		if open < 0 {
			if encloses && column+1 != width {
				break
			}
			return end
		}
		closed, rest := quoted.CellEnd(text, open), 0
		if closed >= 0 {
			rest = lines.Size(text[closed:], final)
		}
		if rest == 0 && !final {
			return 0
		}
		if closed < 0 || closed+rest > limits.QuotedRecord {
			break
		}
		encloses = encloses || width != anyWidth && sep.holdsRecord(text[open+1:closed-1], column)
		if encloses && width == 0 {
			break
		}
		at, end = sep.skipPadding(text, closed), closed+rest
		if at < end && text[at] != byte(sep) && !lines.IsEnd(text[at]) {
			break
		}
	}
	return first
}

// firstUnclosed returns the offset and the column of the first quote from an
// offset on that is never closed, or an offset of -1.
func (sep separator) firstUnclosed(text []byte, at, column int) (open, _ int) {
	for ; ; column++ {
		end, open := sep.fieldEnd(text, at)
		if open >= 0 || end == len(text) {
			return open, column
		}
		at = end + 1
	}
}

// holdsRecord reports whether a line of the text quoted in a column has that
// column too, and a grid.
func (sep separator) holdsRecord(text []byte, column int) bool {
	for _, line := range lines.All(text) {
		n := bytes.Count(line, []byte{byte(sep)})
		if cells.MayBeSpread(n+1) && len(line) < 4*n {
			return true // a cell to a column
		}
		if n < column || len(line) < cells.Fewest {
			continue
		}
		for field := range bytes.SplitSeq(line, []byte{byte(sep)}) {
			if cells.Resembles(field) {
				return true
			}
		}
	}
	return false
}
