// Package lines finds the lines of text that ends them with LF, CRLF or CR, in
// any mixture.
package lines

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"sync"
)

// BOM is the byte order mark in UTF-8. Joining files leaves it at the start of
// any line.
const BOM = "\uFEFF"

// Mark returns the size of the byte order mark at the start of a line, or 0.
func Mark(line []byte) int { return len(line) - len(bytes.TrimPrefix(line, []byte(BOM))) }

// Size returns the size of the first line with its line end, or 0 if more text
// is needed to tell. Final says that no text follows.
func Size(text []byte, final bool) int {
	i := indexEnd(text)
	switch {
	case i >= 0 && text[i] == '\n':
		return i + 1
	case i >= 0 && i+1 < len(text):
		if text[i+1] == '\n' {
			return i + 2
		}
		return i + 1
	case final:
		return len(text)
	}
	return 0
}

// indexEnd returns the index of the first CR or LF, or -1. It looks at a
// stretch at a time, so that a file without LF is not searched to its end for
// every line.
func indexEnd(text []byte) int {
	const stretch = 512
	for start := 0; start < len(text); start += stretch {
		part := text[start:min(start+stretch, len(text))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return start + cr
		}
		if lf >= 0 {
			return start + lf
		}
	}
	return -1
}

// Whole returns text without a last line that may go on.
func Whole(text []byte, final bool) []byte {
	if final {
		return text
	}
	n := len(bytes.TrimSuffix(text, []byte("\r")))
	for n > 0 && !IsEnd(text[n-1]) {
		n--
	}
	return text[:n]
}

// All yields each line with its line end, and its offset.
func All(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for at := 0; at < len(text); {
			end := at + Size(text[at:], true)
			if !yield(at, text[at:end]) {
				return
			}
			at = end
		}
	}
}

// Count returns the number of line ends.
func Count(text []byte) int {
	n, _ := Ends(text)
	return n
}

// Ends is [Count], and also reports whether any is a lone CR.
func Ends(text []byte) (n int, loneCR bool) {
	n = bytes.Count(text, []byte("\n"))
	for {
		i := bytes.IndexByte(text, '\r')
		if i < 0 {
			return n, loneCR
		}
		text = text[i+1:]
		if len(text) == 0 || text[0] != '\n' {
			n, loneCR = n+1, true
		}
	}
}

// Number returns the number of the line that holds an offset, from 1.
func Number(text []byte, offset int) int { return Count(text[:offset]) + 1 }

// IsEnd reports whether c is CR or LF.
func IsEnd(c byte) bool { return c == '\n' || c == '\r' }

// Content returns a line without its line end.
func Content(line []byte) []byte {
	for len(line) > 0 && IsEnd(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	return line
}

// Ending returns the line end of the first line, or LF if it has none.
func Ending(text []byte) string {
	line := text[:Size(text, true)]
	if end := line[len(Content(line)):]; len(end) > 0 {
		return string(end)
	}
	return "\n"
}

// Space returns the size of the invisible character at the start of text, or 0.
func Space(text []byte) int {
	if len(text) == 0 {
		return 0
	}
	switch text[0] {
	case ' ', '\t', '\r', '\n', '\f', '\x1A': // the last ends a DOS file
		return 1
	case 0xC2, 0xE2, 0xEF:
		for _, space := range [...]string{"\u00A0", "\u200B", BOM} {
			if len(text) >= len(space) && string(text[:len(space)]) == space {
				return len(space)
			}
		}
	}
	return 0
}

// TrimLeft returns text without the invisible characters at its start.
func TrimLeft(text []byte) []byte {
	for n := Space(text); n > 0; n = Space(text) {
		text = text[n:]
	}
	return text
}

// Trim returns text without the invisible characters at either end.
func Trim(text []byte) []byte {
	text = TrimLeft(text)
	for size := 1; size <= min(len(BOM), len(text)); size++ {
		if Space(text[len(text)-size:]) == size {
			text, size = text[:len(text)-size], 0
		}
	}
	return text
}

// spreadsheetErrors stand where a cell's content was lost.
var spreadsheetErrors = []string{
	"#N/A", "#NAME?", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#NULL!", "#ERROR!",
}

// IsComment reports whether a line is a comment.
func IsComment(line []byte) bool {
	line = TrimLeft(line)
	isError := func(e string) bool { return bytes.HasPrefix(line, []byte(e)) }
	return len(line) > 0 && line[0] == '#' && !slices.ContainsFunc(spreadsheetErrors, isError)
}

// Pattern returns a regular expression that is compiled at its first use, which
// most runs never come to.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
