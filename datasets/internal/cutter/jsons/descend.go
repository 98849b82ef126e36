package jsons

import (
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// descend finds the first record in a value, which may be cut short. It returns
// the brackets around the record, and the key of the innermost. Repeated says
// that the value is one of many alike, and so more likely a record itself.
func (s search) descend(value []byte, repeated bool) (path, key string, ok bool) {
	switch {
	case s.isGrid(value):
		return "", "", true
	case len(value) < cells.Fewest || !isOpener(value[0]) || isChat(value):
		return "", "", false
	case value[0] == '{':
		return s.descendObject(value, repeated)
	case repeated && isTuple(value) || isDialogue(value):
		return "", "", true
	}
	for c := newCursor(value); c.next(); {
		if path, key, ok := s.descend(c.value, true); ok {
			return "[" + path, key, true
		}
	}
	return "", "", false
}

func isFull(value []byte) bool {
	var g cells.Grid
	blanks, _ := readGrid(&g, value, notation.Format{})
	return blanks == cells.Full
}

// isTuple reports whether an array is one puzzle and things that go with it.
func isTuple(array []byte) bool {
	n, puzzles := 0, 0
	for c := newCursor(array); c.next() && puzzles < 2; n++ {
		if resembles(c.value) && !isFull(c.value) {
			puzzles++
		}
	}
	return puzzles == 1 && n > 1
}

// isRow reports whether an array by itself is a record and not a list of them:
// it has an id or a full grid beside its puzzle.
func isRow(array []byte) bool {
	for c, i := newCursor(array), 0; array[0] == '[' && c.next(); i++ {
		if i == 0 && !(search{inText: true}).holdsGrid(c.value) || isFull(c.value) {
			return true
		}
	}
	return false
}

func (s search) descendObject(object []byte, repeated bool) (path, key string, ok bool) {
	own, puzzles, named := 0, 0, false
	var asked prompts
	replies := false // path leads to the answers to a prompt
	for c := newCursor(object); c.next(); {
		name := string(c.key)
		inText := isText(c.value)
		isNew := inText && asked.add(c.value)
		switch inner, innerKey, found := s.descend(c.value, false); {
		case !found:
			named = named || inText && isChat(c.value)
		case inner == "":
			own++
			if (isNew || !inText && !isFull(c.value)) && !roles.NamesSolution(name) {
				puzzles++
			}
			named = named || isChat(c.value) || s.namesField(name)
		case path == "" || s.namesSolutions(key):
			replies = roles.NamesSolution(name) || roles.NamesReply(name)
			path, key = "{"+inner, innerKey
			if len(inner) == 1 {
				key = name
			}
		}
	}
	switch {
	case path != "" && s.objects && repeated,
		path != "" && replies && asked.n == 1:
		return "", "", true
	case path != "" && (own == 0 || !named && !repeated):
		return path, key, true
	case own > 1 && puzzles != 1 && !named && !repeated:
		return "{", "", true // puzzles by name, or solutions
	}
	return "", "", own > 0
}

// namesField reports whether a key is that of a record's field, and not a puzzle's own name.
func (s search) namesField(key string) bool {
	return roles.NamesPuzzle(key) || roles.NamesSolution(key) || roles.NamesPrompt(key) ||
		s.inText && roles.NamesPrediction(key)
}
