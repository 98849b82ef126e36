package datasets

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/advice"
)

func linesIn(text []byte) int {
	n, _ := lines.Count(text)
	return n
}

// explain says what a head is, given that it holds no well-formed puzzle.
func explain(err error, head []byte, final bool) error {
	if size := otherSize(lines.Whole(head, final)); size != nil {
		return size
	}
	for at, line := range lines.All(head) {
		if len(line) > lines.Max {
			return &format.LineError{Line: lines.Number(head, at), Err: format.ErrLongLine}
		}
	}
	start := bytes.ToLower(lines.TrimLeft(head[:min(len(head), 1024)]))
	named, isNamed := errors.AsType[*otherFormat](err)
	switch {
	case final && len(lines.Trim(head)) == 0:
		return fmt.Errorf("%w: the file is empty", format.ErrNoPuzzle)
	case bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html")):
		return fmt.Errorf("%w: this is a web page; download the raw file instead", format.ErrNoPuzzle)
	case bytes.HasPrefix(start, []byte("<?xml")):
		return fmt.Errorf("%w: this is XML; export the puzzles as CSV or JSON Lines", format.ErrNoPuzzle)
	case !hasNoCause(err):
		return err
	case isNamed:
		return advice.Errorf("%w with %s %s", err, formatOption, named.name)
	case !final:
		return fmt.Errorf("%w in the first %d MiB", err, len(head)>>20)
	}
	return fmt.Errorf("%w (want 81 cells on a line, nine lines of nine, or JSON that holds them)", err)
}

// pencilmarks stands for the side of a grid that lists candidates.
const pencilmarks = 27

// otherSize returns an error if most of what looks like puzzles in text is of
// another kind than 9×9.
func otherSize(text []byte) error {
	votes := map[int]int{}
	for _, line := range lines.All(text[:min(len(text), minHead)]) {
		if !lines.IsComment(line) {
			side, weight := sideOf(line)
			votes[side] += weight
		}
	}
	for _, row := range innermostList.FindAll(text[:min(len(text), minHead)], 256) {
		side, weight := sideOf(row)
		votes[side] += weight
	}
	side := slices.MaxFunc([]int{9, pencilmarks, 16, 4, 25, 6, 12}, func(a, b int) int { return votes[a] - votes[b] })
	switch {
	case side == 9 || votes[side] < 1000:
		return nil
	case side == pencilmarks:
		return errors.New("these are pencilmarks (the candidates of each cell, 729 characters in all), not puzzles of 81 cells")
	}
	return fmt.Errorf("these are %d×%d puzzles, and only 9×9 can be read", side, side)
}

var innermostList = regexp.MustCompile(`\[[^\[\]{}]*\]`)

// sideOf returns the side of the grid that a line is, or is a row of, and how
// many thousandths of a grid that is.
func sideOf(line []byte) (side, weight int) {
	tokens := bytes.FieldsFunc(line, func(r rune) bool { return r >= 0x80 || !cells.Is(byte(r)) && !isLetter(byte(r)) })
	short, candidates := 0, 0
	for _, token := range tokens {
		switch side := root(len(token)); {
		case len(token) >= 16 && side > 0 && within(token, side):
			return side, 1000
		case len(token) >= cells.Half && len(token) < 2*81 && cells.Resembles(token):
			return 9, 1000
		case len(token) <= 2 && within(token, 25):
			short++
		}
		if len(token) <= 9 && len(bytes.Trim(token, ".123456789")) == 0 {
			candidates++
		}
	}
	switch all := bytes.Join(tokens, nil); {
	case len(tokens) == 0:
		return 0, 0
	case candidates == len(tokens) && (candidates == 9 || candidates == 81) && len(all) > 2*candidates:
		return pencilmarks, candidates * 1000 / 80
	case short == len(tokens) && short >= 36 && root(short) > 0:
		return root(short), 1000
	case short == len(tokens) && short == 16 && len(all) == 16 && within(all, 4):
		return 4, 1000
	case short == len(tokens) && short > 2 && (short > 9 || within(all, short)):
		return short, 1000/short + 1
	case within(all, len(all)):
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
		case !cells.Is(c) && (side <= 9 || side == pencilmarks || int(c|0x20-'a') >= side):
			return false
		}
	}
	return len(token) == 1 || slices.ContainsFunc(token, func(c byte) bool { return !isLetter(c) && c != '-' })
}
