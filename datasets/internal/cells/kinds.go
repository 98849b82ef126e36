package cells

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
)

// A Kind is a kind of puzzle that cannot be read: the side of its grid, or [Pencilmarks].
type Kind int

// Pencilmarks list the candidates of each cell.
const Pencilmarks Kind = 27

// String names the kind in the plural.
func (k Kind) String() string {
	if k == Pencilmarks {
		return "pencilmarks (the candidates of each cell)"
	}
	return fmt.Sprintf("%d×%d puzzles", int(k), int(k))
}

// Fault is the fault of one such puzzle.
func (k Kind) Fault() error {
	if k == Pencilmarks {
		return fmt.Errorf("has %v, want 81 cells", k)
	}
	return fmt.Errorf("is %d×%d, and only 9×9 can be read", int(k), int(k))
}

var (
	innermostList = lines.Pattern(`\[[^\[\]{}]*\]`)
	// hodoku matches a line of HoDoKu's library format that deletes candidates.
	hodoku = lines.Pattern(`^:[^:]*:[^:]*:[-+.0-9]{81,}: *\d{3}\b`)
)

// DeletesCandidates reports whether a line is a puzzle from which HoDoKu has taken
// candidates, so that its givens alone are another puzzle.
func DeletesCandidates(line []byte) bool {
	return len(line) > 0 && line[0] == ':' && hodoku().Match(line)
}

// OtherKind returns the kind of most of what looks like puzzles in text, or 0 for 9×9 or none.
func OtherKind(text []byte) Kind {
	votes := map[int]int{}
	// The rows of a grid in a string stand between its quotes and escapes.
	text = bytes.ReplaceAll(text, []byte(`\n`), []byte("\n"))
	for _, line := range lines.All(text) {
		if lines.IsComment(line) {
			continue
		}
		side, weight := sideOf(line)
		if votes[side] += weight; side == 0 {
			for part := range bytes.SplitSeq(line, []byte(`"`)) {
				side, weight := sideOf(part)
				votes[side] += weight * oneIf(len(part) < len(line))
			}
		}
	}
	for _, row := range innermostList().FindAll(text, 256) {
		side, weight := sideOf(row)
		if digits := bytes.Trim(row, "[], "); len(row) < len("[1,2,3,4,5,6,7,8,9]") && isCandidates(bytes.ReplaceAll(bytes.ReplaceAll(digits, []byte(","), nil), []byte(" "), nil)) {
			side, weight = int(Pencilmarks), 15
		}
		votes[side] += weight
	}
	side := slices.MaxFunc([]int{9, int(Pencilmarks), 16, 4, 25, 6, 12}, func(a, b int) int { return votes[a] - votes[b] })
	if side == 9 || votes[side] < 1000 {
		return 0
	}
	return Kind(side)
}

// isCandidates reports whether text is some of the digits, in order.
func isCandidates(text []byte) bool {
	return len(text) > 0 && len(text) < 9 && Givens(text) == len(text) && slices.IsSorted(text)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// sideOf returns the side of the grid that a line is, or is a row of, and how
// many thousandths of a grid that is.
func sideOf(line []byte) (side, weight int) {
	if DeletesCandidates(line) {
		return int(Pencilmarks), 1000
	}
	tokens := bytes.FieldsFunc(line, func(r rune) bool { return r >= 0x80 || !Is(byte(r)) && !isLetter(byte(r)) })
	short, candidates, lists := 0, 0, 0
	for _, token := range tokens {
		switch side := root(len(token)); {
		case len(token) >= 16 && side > 0 && within(token, side):
			return side, 1000
		case len(token) >= Half && len(token) < 2*81 && Resembles(token):
			return 9, 1000
		case len(token) <= 2 && within(token, 25):
			short++
		}
		if len(token) <= 9 && len(bytes.Trim(token, ".123456789")) == 0 {
			candidates++
			lists += oneIf(len(token) > 1 && isCandidates(token))
		}
	}
	switch all := bytes.Join(tokens, nil); {
	case len(tokens) == 0:
		return 0, 0
	case len(tokens) == 9 && lists >= 2 && candidates+short >= 9:
		return int(Pencilmarks), 200
	case candidates == len(tokens) && (candidates == 9 || candidates == 81) && len(all) > candidates*3/2:
		return int(Pencilmarks), candidates * 1000 / 80
	case short == len(tokens) && short >= 36 && root(short) > 0:
		return root(short), 1000
	case short == len(tokens) && short == 16 && len(all) == 16 && within(all, 4):
		return 4, 1000
	case short == len(tokens) && short > 2 && (short > 9 || within(all, short)):
		return short, 1000/short + 1
	case len(all) != int(Pencilmarks) && within(all, len(all)): // 27 cells are a band
		return len(all), 1000/len(all) + 1
	}
	return 0, 0
}

// root returns the side of a square of n cells, or 0.
func root(n int) int {
	if side := int(math.Sqrt(float64(n))); side*side == n {
		return side
	}
	return 0
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// within reports whether every character can be a cell of a grid with that
// side, and not all are letters.
func within(token []byte, side int) bool {
	for _, c := range token {
		switch {
		case '1' <= c && c <= '9' && int(c-'0') > side:
			return false
		case !Is(c) && (side <= 9 || side == int(Pencilmarks) || int(c|0x20-'a') >= side):
			return false
		}
	}
	return len(token) == 1 || slices.ContainsFunc(token, func(c byte) bool { return !isLetter(c) && c != '-' })
}
