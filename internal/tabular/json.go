package tabular

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
)

// Scalars yields the strings, numbers, booleans and nulls of a value of type
// [JSON] as they are written, without the keys.
func Scalars(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			text = bytes.TrimLeft(text, "[]{},:")
			if len(text) == 0 {
				return
			}
			end := scalarEnd(text)
			if isKey := end < len(text) && text[end] == ':'; !isKey && !yield(text[:end]) {
				return
			}
			text = text[end:]
		}
	}
}

func scalarEnd(text []byte) int {
	quoted := text[0] == '"'
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case !quoted && (c == ',' || c == ']' || c == '}'):
			return i
		case c == '\\':
			i++
		case c == '"':
			return i + 1
		}
	}
	return len(text)
}

// IsEdit reports whether two values of type [JSON] differ only in their scalars.
func IsEdit(old, changed []byte) bool {
	if old == nil || !json.Valid(changed) {
		return false
	}
	return old[0] == changed[0] && len(values(old)) == len(values(changed))
}

// values returns the scalars that are not null.
func values(text []byte) [][]byte {
	return slices.DeleteFunc(slices.Collect(Scalars(text)), func(s []byte) bool {
		return string(s) == "null"
	})
}

// Edits yields the place of each scalar that an edit changes, among those that
// are not null, and its new text.
func Edits(old, changed []byte) iter.Seq2[int, []byte] {
	was, is := values(old), values(changed)
	return func(yield func(int, []byte) bool) {
		for i, scalar := range is[:min(len(was), len(is))] {
			if bytes.Equal(scalar, was[i]) {
				continue
			}
			if text := ""; json.Unmarshal(scalar, &text) == nil {
				scalar = []byte(text)
			}
			if !yield(i, scalar) {
				return
			}
		}
	}
}
