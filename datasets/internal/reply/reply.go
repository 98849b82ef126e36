// Package reply says which part of a model's reply is its answer:
//
//  1. Reasoning is left out: what is inside <think> or <thinking>, closed or not,
//     and all that stands before a lone closing tag.
//  2. Of the rest, the last <answer> or \boxed{} is the answer, whatever it holds.
//     One that is never closed runs to the end, as when its end was the stop word.
//  3. Without either, the answer is all of the rest.
//
// It knows nothing of grids, and takes linear time. The text may still have the
// escapes of a JSON string.
package reply

import (
	"bytes"
	"iter"
)

// Answer returns the part of a text that is the answer, and whether the text marks it so.
func Answer(text []byte) (answer []byte, marked bool) {
	text = withoutReasoning(text)
	start, end := -1, -1
	for t := range tags(text, "answer") {
		if !t.closes {
			start, end = t.end, len(text)
		} else if end == len(text) {
			end = t.start
		}
	}
	box := lastBox(text)
	switch {
	case box > start:
		return untilClosingBrace(text[box:]), true
	case start >= 0:
		return text[start:end], true
	}
	return text, false
}

func withoutReasoning(text []byte) []byte {
	var kept []byte
	from, inside := 0, false
	for t := range tags(text, "think", "thinking") {
		switch {
		case t.closes && !inside:
			kept = kept[:0]
		case !inside && t.start > from:
			kept = append(append(kept, text[from:t.start]...), '\n')
		}
		from, inside = t.end, !t.closes
	}
	switch {
	case inside:
		return kept
	case len(kept) == 0:
		return text[from:]
	}
	return append(kept, text[from:]...)
}

// A tag is where one such as <answer> or </answer> stands in a text.
type tag struct {
	start, end int
	closes     bool
}

// tags yields the tags that have one of some names, in any letter case.
func tags(text []byte, names ...string) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		for at := 0; ; {
			next := bytes.IndexByte(text[at:], '<')
			if next < 0 {
				return
			}
			at += next + 1
			size := bytes.IndexAny(text[at:], "<>\n")
			if size < 0 || text[at+size] != '>' {
				continue
			}
			inner, closes := bytes.CutPrefix(bytes.TrimLeft(text[at:at+size], `\`), []byte("/"))
			name, _, _ := bytes.Cut(inner, []byte(" "))
			for _, wanted := range names {
				if bytes.EqualFold(name, []byte(wanted)) && !yield(tag{at - 1, at + size + 1, closes}) {
					return
				}
			}
		}
	}
}

// lastBox returns the offset after the last `\boxed{`, or -1.
func lastBox(text []byte) int {
	last := -1
	for rest, found := text, true; found; {
		_, rest, found = bytes.Cut(rest, []byte(`\boxed`))
		if inner, opens := bytes.CutPrefix(bytes.TrimLeft(rest, " "), []byte("{")); opens {
			last = len(text) - len(inner)
		}
	}
	return last
}

func untilClosingBrace(text []byte) []byte {
	depth := 0
	for i, c := range text {
		switch {
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return text[:i]
		case c == '}':
			depth--
		}
	}
	return text
}
