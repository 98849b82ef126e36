package find

import (
	"bytes"
	"slices"
)

// maxAside is how many numbers of a sentence may stand next to a grid's cells.
const maxAside = 3

// splitAtStop deals with the first part of a word in which only dots stand between
// a sentence and some cells, as in "Solved.534", and reports whether it is such a word.
func (s *scanner) splitAtStop(start int) bool {
	const digits = "0123456789"
	word := s.text[start:s.at]
	first := bytes.IndexAny(word, digits)
	if first > len("Row.") && word[first-1] == '.' && count(word[first:], letter) == 0 {
		s.prose(word[:first])
		s.at = start + first
		return true
	}
	size := bytes.LastIndexAny(word, digits) + 1
	if size < s.size || size == len(word) || word[size] != '.' || count(word[:size], given|zero) < size {
		return false
	}
	s.at = start + size
	s.word(start, size, given)
	return true
}

// hasStop reports whether a token ends in a digit and a dot.
func (s *scanner) hasStop(t token) bool {
	return t.size > 1 && s.text[t.end-1] == '.' && classes[s.text[t.end-2]]&(given|zero) != 0
}

// standsOut reports whether a token ends a sentence, rather than being cells like some others.
func (s *scanner) standsOut(t token, others []token) bool {
	return s.hasStop(t) && len(others) > 1 && others[0].size != t.size &&
		!slices.ContainsFunc(others, func(o token) bool { return o.size != others[0].size })
}

// dropSentenceEnd takes from a piece the numbers that end the sentence before it,
// as in "Blanks are 0. 5 3 0".
func (s *scanner) dropSentenceEnd() {
	for i, t := range s.tokens[:maxAside] {
		if s.standsOut(t, s.tokens[i+1:len(s.tokens)-1]) { // the last may have a stop of its own
			s.afterOne = string(s.text[t.start:t.end]) == "1."
			s.keep(s.tokens[i+1:])
			return
		}
	}
}

// dropSentenceStart takes from a piece the numbers that belong to the word after it,
// as in "1 7 9 (1 solution)" and "1 7 9. 2 were hard".
func (s *scanner) dropSentenceStart() {
	for n := len(s.tokens) - 1; n >= max(len(s.tokens)-maxAside, maxAside); n-- {
		if n == s.aside || s.standsOut(s.tokens[n-1], s.tokens[n-maxAside:n-1]) {
			s.keep(s.tokens[:n])
			return
		}
	}
}

// keep makes the piece of only some of its tokens.
func (s *scanner) keep(tokens []token) {
	s.tokens = append(s.tokens[:0], tokens...)
	s.held = 0
	for _, t := range s.tokens {
		s.held |= t.class
	}
}
