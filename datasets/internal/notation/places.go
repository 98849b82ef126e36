package notation

import (
	"bytes"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/lines"
)

// Rules name places too: "from row 1 to row 9", "the first row", "Row 2: ...". They keep
// to the ends of a range and to labels, so only the other places count. Reasoning
// cannot do without those for long.
var (
	// numbered follows a unit's word: "box 5", "cell 23", "cell B7", "row three".
	numbered = lines.Pattern(`(?i)^ (?:#|no\. |number |index )?` +
		`(?:[2-8]|[1-7]\d|[a-i][1-9]|two|three|four|five|six|seven|eight)` +
		`(?:$|[.,;!?)"'\n\\]| [a-z(])`)
	// lacks follows one too, whichever unit it is: "the first row is missing a 5".
	lacks = lines.Pattern(`(?i)^ (?:is missing|lacks|needs|already has|already contains) ` +
		`(?:an? |the digit )?[2-8]\b`)
	// severalCells follows an r: "r3c45", "r12c3".
	severalCells = lines.Pattern(`(?i)^[1-9]{1,6}c[1-9]`)
)

var (
	unitWords = wordSet("row col column box block cell square position")
	// ordinals stand before a unit's word.
	ordinals = wordSet("third fourth fifth sixth seventh eighth rd th middle center centre central")
	// corners name a box, but in rules they also name the first cell.
	corners = wordSet("left right")
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// namesPlace reports whether a text picks out a row, a column, a box or a cell.
func namesPlace(text []byte) bool {
	const longest = len("position")
	var words [2][longest]byte // in lower case: this one and the one before, in turn
	var before []byte
	for at, n := 0, 0; at < len(text); at++ {
		if text[at] == '\\' {
			at++ // the n of an escaped line end
			continue
		}
		if !isLetter(text[at]) {
			continue
		}
		word := words[n%2][:0]
		for ; at < len(text) && isLetter(text[at]); at++ {
			if len(word) < longest {
				word = append(word, text[at]|0x20)
			}
		}
		if isPlace(before, word, text[at:min(at+maxMove, len(text))]) {
			return true
		}
		before, n, at = word, n+1, at-1
	}
	return false
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// isPlace judges a word by the word before it and the text after it.
func isPlace(before, word, after []byte) bool {
	switch {
	case string(word) == "r":
		return severalCells().Match(after)
	case len(word) < len("row") || !unitWords[string(word)]:
		return false
	case ordinals[string(before)]:
		return true
	case corners[string(before)] && bytes.HasPrefix(word, []byte("b")):
		return true
	}
	return bytes.HasPrefix(after, []byte(" ")) && (numbered().Match(after) || lacks().Match(after))
}
