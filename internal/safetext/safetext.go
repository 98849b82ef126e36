// Package safetext writes users' text so that it stays text: a terminal does
// not obey it and a spreadsheet does not run it.
//
// A byte that is not UTF-8 is taken for Latin-1, as old spreadsheets save it.
package safetext

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terminal returns text with its control characters, line ends among them,
// spelled as Go escapes.
func Terminal(text string) string {
	var out strings.Builder
	for rest := []byte(text); len(rest) > 0; {
		r, size := decode(rest)
		if isControl(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
		rest = rest[size:]
	}
	return out.String()
}

// AppendLines is [Terminal] for whole lines: it leaves tabs and line ends be.
func AppendLines(dst, text []byte) []byte {
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	for {
		end := bytes.IndexAny(text, "\t\n")
		if end < 0 {
			return append(dst, Terminal(string(text))...)
		}
		dst = append(dst, Terminal(string(text[:end]))...)
		dst = append(dst, text[end])
		text = text[end+1:]
	}
}

// AppendJSON appends text as a JSON string. Unlike encoding/json, it allocates
// nothing for ordinary text and loses no Latin-1.
func AppendJSON(dst, text []byte) []byte {
	dst = append(dst, '"')
	for len(text) > 0 {
		if plain := plainLength(text); plain > 0 {
			dst = append(dst, text[:plain]...)
			text = text[plain:]
			continue
		}
		r, size := decode(text)
		switch {
		case r == '\n':
			dst = append(dst, `\n`...)
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case isControl(r):
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
		text = text[size:]
	}
	return append(dst, '"')
}

// plainLength counts the bytes at the start of text that JSON takes as they are.
func plainLength(text []byte) int {
	for i, c := range text {
		if !isPlain[c] {
			return i
		}
	}
	return len(text)
}

var isPlain = func() (plain [256]bool) {
	for c := ' '; c <= '~'; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// JSON returns the output of encoding/json with the control characters that it
// leaves in strings, such as U+202E, spelled as escapes.
func JSON(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if r >= ' ' && isControl(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// alwaysQuoted includes the semicolon, since spreadsheets in many countries split
// there whatever the file's separator, and what follows could be a formula.
var alwaysQuoted = [256]bool{'"': true, '\r': true, '\n': true, '\t': true, ';': true}

// AppendCell appends one cell of a file whose separator is sep, quoted as in
// RFC 4180 where it must be. A cell that a spreadsheet would run as a formula
// gains a leading apostrophe; a number never does.
func AppendCell(dst, cell []byte, sep byte) []byte {
	quoted := slices.ContainsFunc(pastGrid(cell), func(c byte) bool {
		return c == sep || alwaysQuoted[c]
	})
	if quoted {
		dst = append(dst, '"')
	}
	if isFormula(cell) {
		dst = append(dst, '\'')
	}
	if !quoted {
		return append(dst, cell...)
	}
	for _, c := range cell {
		if c == '"' {
			dst = append(dst, '"')
		}
		dst = append(dst, c)
	}
	return append(dst, '"')
}

// pastGrid passes quickly over most of the digits and points with which a cell starts,
// and any slashes. None of them is a separator or needs quoting.
func pastGrid(cell []byte) []byte {
	const each, high = 0x0101010101010101, 0x8080808080808080
	for ; len(cell) >= 8; cell = cell[8:] {
		word := binary.LittleEndian.Uint64(cell)
		below, above := word-'.'*each, word+(0x7F-'9')*each // each sets a high bit
		if (word|below|above)&high != 0 {
			break
		}
	}
	return cell
}

func isFormula(cell []byte) bool {
	cell = bytes.TrimSpace(cell)
	if len(cell) < 2 {
		return false
	}
	switch cell[0] {
	case '=', '@':
		return true
	case '+', '-':
		return !isNumber(cell[1:])
	}
	return false
}

// isNumber knows 12, 1.5, .5, 1,5, 1e-3 and 5%. A regular expression would
// cost a column of negative ratings more than the solving.
func isNumber(text []byte) bool {
	digits := func() int {
		before := len(text)
		text = bytes.TrimLeft(text, "0123456789")
		return before - len(text)
	}
	skip := func(a, b byte) bool {
		found := len(text) > 0 && (text[0] == a || text[0] == b)
		if found {
			text = text[1:]
		}
		return found
	}
	mantissa := digits()
	if skip('.', ',') {
		mantissa += digits()
	}
	if skip('e', 'E') {
		skip('+', '-')
		if digits() == 0 {
			return false
		}
	}
	return mantissa > 0 && (len(text) == 0 || string(text) == "%")
}

// UTF8 returns text, or if it is not UTF-8, a copy with its stray bytes taken for Latin-1.
func UTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	var valid []byte
	for len(text) > 0 {
		r, size := decode(text)
		valid, text = utf8.AppendRune(valid, r), text[size:]
	}
	return valid
}

func decode(text []byte) (r rune, size int) {
	r, size = utf8.DecodeRune(text)
	if size == 1 {
		r = rune(text[0])
	}
	return r, size
}

// isControl includes the characters that reorder the text around them.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}
