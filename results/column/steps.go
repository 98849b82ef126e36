package column

import (
	"bytes"
	"math"
)

// StepSize is how many numbers a step has: its cell, its digit and its technique.
const StepSize = 3

// ParseSteps appends the numbers of a value of type [Steps], without the zeros that pad
// an array of them. It fails if text is anything else.
func ParseSteps(dst, text []byte) (_ []byte, ok bool) {
	const spaces = " \t\r\n"
	rest, ok := bytes.CutPrefix(bytes.Trim(text, spaces), []byte("["))
	if !ok || !bytes.HasSuffix(rest, []byte("]")) {
		return dst, false
	}
	start := len(dst)
	for rest = bytes.Trim(rest[:len(rest)-1], spaces); len(rest) > 0; {
		var step []byte
		step, rest, ok = bytes.Cut(rest, []byte("]"))
		if !ok || !bytes.HasPrefix(step, []byte("[")) {
			return dst, false
		}
		if dst, ok = parseStep(dst, step[1:]); !ok {
			return dst, false
		}
		rest = bytes.TrimLeft(rest, ","+spaces)
	}
	for len(dst) > start && [StepSize]byte(dst[len(dst)-StepSize:]) == [StepSize]byte{} {
		dst = dst[:len(dst)-StepSize]
	}
	return dst, true
}

func parseStep(dst, text []byte) (_ []byte, ok bool) {
	count := 0
	for word := range bytes.SplitSeq(text, []byte(",")) {
		n, ok := ParseCount(bytes.TrimSpace(word))
		if !ok || n > math.MaxUint8 {
			return dst, false
		}
		dst = append(dst, byte(n))
		count++
	}
	return dst, count == StepSize
}

// AppendStepNumbers is the inverse of [ParseSteps].
func AppendStepNumbers(dst, numbers []byte) []byte {
	dst = append(dst, '[')
	for i := 0; i < len(numbers); i += StepSize {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendCount(append(dst, '['), int64(numbers[i]))
		dst = appendCount(append(dst, ','), int64(numbers[i+1]))
		dst = appendCount(append(dst, ','), int64(numbers[i+2]))
		dst = append(dst, ']')
	}
	return append(dst, ']')
}
