package jsons

import (
	"bytes"
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescape returns the text that the content of a string stands for.
func unescape(content []byte) []byte { return unescapeIn(new([]byte), content) }

// unescapeIn is [unescape], and builds the text in scratch if it must. Content
// with an escape that JSON does not know stands for itself.
func unescapeIn(scratch *[]byte, content []byte) []byte {
	if bytes.IndexByte(content, '\\') < 0 {
		return content
	}
	text := (*scratch)[:0]
	for rest := content; len(rest) > 0; {
		plain := bytes.IndexByte(rest, '\\')
		if plain < 0 {
			text = append(text, rest...)
			break
		}
		r, size := readEscape(rest[plain:])
		if size == 0 {
			return content
		}
		text = append(text, rest[:plain]...)
		rest = rest[plain+size:]
		if low, size := readEscape(rest); utf16.DecodeRune(r, low) != utf8.RuneError {
			r, rest = utf16.DecodeRune(r, low), rest[size:]
		}
		text = utf8.AppendRune(text, r)
	}
	*scratch = text
	return text
}

// readEscape reads the escape at the start of text. Its size is 0 if there is none.
func readEscape(text []byte) (r rune, size int) {
	if len(text) < 2 || text[0] != '\\' {
		return 0, 0
	}
	if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), 2
	}
	var code [2]byte
	if len(text) < 6 || text[1] != 'u' {
		return 0, 0
	} else if _, err := hex.Decode(code[:], text[2:6]); err != nil {
		return 0, 0
	}
	return rune(code[0])<<8 | rune(code[1]), 6
}
