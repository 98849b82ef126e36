package column

import (
	"sync"

	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// LowerBound stands for the technique of a puzzle that the maximum rating stopped.
const LowerBound = "lower-bound"

// rated makes a column that is empty where a row has no rating.
func rated(text func([]byte, *rating.Rating) []byte) func([]byte, *Row) []byte {
	return func(dst []byte, row *Row) []byte {
		if row.Rating == nil {
			return dst
		}
		return text(dst, row.Rating)
	}
}

// exactOrMarked is [rated] for a column that a lower bound would make look exact.
func exactOrMarked(text func([]byte, *rating.Rating) []byte) func([]byte, *Row) []byte {
	return func(dst []byte, row *Row) []byte {
		if row.Rating == nil || row.Rating.LowerBound && !row.MarksBounds {
			return dst
		}
		return text(dst, row.Rating)
	}
}

func appendValue(dst []byte, r *rating.Rating) []byte { return ladder.Value(r.Value).Append(dst) }

func appendKnown(dst []byte, value rating.Tenths) []byte {
	if value == 0 {
		return dst
	}
	return ladder.Value(value).Append(dst)
}

func appendTechnique(dst []byte, r *rating.Rating) []byte {
	if r.LowerBound {
		return append(dst, LowerBound...)
	}
	return append(dst, r.Technique...)
}

func appendLevel(dst []byte, r *rating.Rating) []byte { return append(dst, Level(r)...) }

// Level returns a puzzle's level, or "" if a lower bound leaves it open.
func Level(r *rating.Rating) string {
	level := ladder.Value(r.Value).Level()
	if r.LowerBound && level != ladder.Diabolical {
		return ""
	}
	return level.String()
}

func appendSteps(dst []byte, r *rating.Rating) []byte {
	dst = append(dst, '[')
	for i, step := range r.Steps {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendCount(append(dst, '['), int64(step.Cell))
		dst = append(dst, ',', '0'+step.Digit, ',')
		dst = append(appendCount(dst, techniqueNumbers()[step.Technique]), ']')
	}
	return append(dst, ']')
}

var techniqueNumbers = sync.OnceValue(func() map[string]int64 {
	numbers := map[string]int64{}
	for t := range ladder.Technique(ladder.NumTechniques) {
		numbers[t.String()] = int64(t)
	}
	return numbers
})

func techniques() (names []string) {
	for t := ladder.NoTechnique + 1; t < ladder.NumTechniques; t++ {
		names = append(names, t.String())
	}
	return append(names, LowerBound)
}

func levels() (names []string) {
	for level := range ladder.Level(ladder.NumLevels) {
		names = append(names, level.String())
	}
	return names
}
