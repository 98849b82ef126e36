package cells

// Where blanks are spaces, only the bars tell which cell a digit is in:
//
//	| 5 3   |   7   |       |
//	|53 | 7 |   |
//	5 3   |   7   |

// IsBar reports whether a character may stand between boxes or cells.
func IsBar(r rune) bool { return r == '|' || r == '│' || r == '┃' || r == '║' }

// AddBoxes appends the cells of such a row, and of any beside it, or nothing if it is
// not one. Fields are the parts of its line that the bars leave, from the first to the last.
func (m Map) AddBoxes(text []byte, fields []Span, size int) Map {
	if len(fields) < 2 {
		return m
	}
	inner := fields[1 : len(fields)-1] // the outer ones are most often margins
	for _, boxes := range [...][]Span{inner, fields} {
		for _, width := range [...]int{ShapeOf(size).BoxColumns(), ShapeOf(size).BoxRows()} {
			all := m.addBoxes(text, boxes, width)
			if n := len(all) - len(m); n == size || n == 2*size {
				return all
			}
		}
	}
	return m
}

func (m Map) addBoxes(text []byte, boxes []Span, width int) Map {
	all := m
	for _, at := range boxes {
		box := at.In(text)
		first, step := placesInBox(len(box), width, len(all) == len(m))
		for i, c := range box {
			isCell := step > 0 && i >= first && (i-first)%step == 0 && i < first+width*step
			if c != ' ' && (!isCell || c < '1' || c > '9') {
				return m
			}
			if isCell {
				all = all.AddRun(at.Start+i, 1)
			}
		}
	}
	return all
}

// placesInBox returns how so many cells are spread evenly over a box of a length. The
// step is 0 if they cannot be.
func placesInBox(length, width int, isFirst bool) (first, step int) {
	switch {
	case length == width: // "53 "
		return 0, 1
	case length == 2*width-1, length == 2*width && isFirst: // "5 3  " and "5 3   "
		return 0, 2
	case length == 2*width, length == 2*width+1: // " 5 3  " and " 5 3   "
		return 1, 2
	case length == 3*width: // " 5  3    "
		return 1, 3
	}
	return 0, 0
}
