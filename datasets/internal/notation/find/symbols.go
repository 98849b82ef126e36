package find

import (
	"slices"
	"strconv"
	"unicode/utf8"
)

// symbols are the blanks that only a text has. Most take several bytes, or an escape.
var symbols = []rune("?·∙⋅․・□☐▢◻◽⬜■⬛○◯＿？")

// classAt returns the class of the character at the start of text, and its size.
// One without a class is taken byte by byte.
func classAt(text []byte) (class, int) {
	if !mayBeSymbol(text[0]) {
		return classes[text[0]], 1
	}
	r, size := utf8.DecodeRune(text)
	if r == '\\' {
		r, size = codePoint(text[1:]), len(`\u0000`)
	}
	switch {
	case r == '•':
		return star, size
	case r == '–' || r == '—' || r == '−':
		return dash, size
	case slices.Contains(symbols, r):
		return symbol, size
	}
	return 0, 1
}

func mayBeSymbol(c byte) bool { return c >= utf8.RuneSelf || c == '?' || c == '\\' }

// codePoint returns the character that text starts with as "u00b7", or -1.
func codePoint(text []byte) rune {
	if len(text) >= len("u0000") && text[0] == 'u' {
		if r, err := strconv.ParseUint(string(text[1:5]), 16, 16); err == nil {
			return rune(r)
		}
	}
	return -1
}

// count returns how many characters of a text are of a class.
func count(text []byte, wanted class) (n int) {
	for len(text) > 0 {
		c, size := classAt(text)
		text = text[size:]
		if c&wanted != 0 {
			n++
		}
	}
	return n
}
