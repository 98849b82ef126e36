package jsons

import (
	"bytes"
	"errors"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// A document is the [cutter.Cutter] of JSON that is not a record to a line. It
// walks through the containers around the records, so that it never needs more
// than one record in memory.
type document struct {
	records
	// path has the brackets that are open around a record: "[" for an array
	// of records, "{[" for {"puzzles": […]}, and "" for one after another.
	path string
	// key is that of the array in which the first record was found.
	key string
}

// The nesting of a batch has a letter for each open container.
const (
	inList      = 'L' // the array of records: every element is one
	inArray     = 'a' // any other: an element is a record if it holds a grid
	inObject    = 'o'
	inSolutions = 's' // under a key like "solutions": nothing is a record
	inSolved    = 't' // likewise, an object
)

func isObject(container byte) bool { return container == inObject || container == inSolved }

func isSolutions(container byte) bool { return container == inSolutions || container == inSolved }

// namesSolutions reports whether the grids under a key are solutions kept apart
// from their puzzles. Training sets call them replies if the puzzles are prompts.
func (s search) namesSolutions(key string) bool {
	return roles.NamesSolutionList(key) || s.inText && roles.NamesReply(key)
}

var errTruncated = errors.New("the JSON is truncated, or a bracket is never closed")

// A walk is one call of Cut.
type walk struct {
	*document
	batch   *cutter.Batch
	window  cutter.Window
	nesting []byte
	at      int // what is before it has been dealt with
}

func (s *document) Cut(b *cutter.Batch, w cutter.Window) (int, error) {
	k := walk{document: s, batch: b, window: w, nesting: []byte(b.Nesting)}
	var err error
	for len(b.Records) < w.Records && k.at < w.Before && err == nil {
		err = k.step()
	}
	if string(k.nesting) != b.Nesting {
		b.Nesting = string(k.nesting)
	}
	switch short := errors.Is(err, errShort); {
	case k.at > 0 || err == nil:
		return k.at, nil // any error comes again, at the start of the next batch
	case short && len(w.Text) > limits.Line:
		err = cutter.ErrLongRecord
	case short && (!w.Final || len(k.nesting) == 0 && len(w.Text) == 0):
		return 0, nil
	case short:
		err = errTruncated
	}
	return 0, &cutter.LineError{Line: 1, Err: err}
}

// advance passes over the text up to an offset.
func (k *walk) advance(to int) {
	n := lines.Count(k.window.Text[k.at:to])
	k.at, k.batch.Lines = to, k.batch.Lines+n
}

// step deals with white space, a bracket or a value.
func (k *walk) step() error {
	text, depth := k.window.Text, len(k.nesting)
	rest := text[k.at:]
	if len(rest) == 0 {
		return errShort
	}
	mayBeSplit := rest[0] >= 0x80 && len(rest) < len(lines.BOM) || string(rest) == "\r"
	if mayBeSplit && !k.window.Final {
		return errShort
	}
	switch c := rest[0]; {
	case c == ',':
		k.at++
	case lines.Space(rest) > 0:
		end := skipSpace(text, k.at)
		if !k.window.Final && end == len(text) && text[end-1] == '\r' {
			end-- // it may be half of a CRLF
		}
		k.advance(end)
	case isCloser(c):
		if depth == 0 || isObject(k.nesting[depth-1]) != (c == '}') {
			return unexpected(rest)
		}
		k.nesting, k.at = k.nesting[:depth-1], k.at+1
	case depth == 0 && !isOpener(c):
		return k.strayLine()
	default:
		return k.member()
	}
	return nil
}

// strayLine deals with a line outside the JSON, such as a title.
func (k *walk) strayLine() error {
	rest := k.window.Text[k.at:]
	size := lines.Size(rest, k.window.Final)
	switch line := rest[:size]; {
	case size == 0:
		return errShort
	case size > limits.Line:
		return cutter.ErrLongRecord
	case lines.IsComment(line):
	case holdsPuzzle(line):
		k.batch.Add(k.at, k.at+len(lines.Content(line)), k.batch.Lines)
	default:
		return k.passOver(k.at + size)
	}
	k.advance(k.at + size)
	return nil
}

func holdsPuzzle(line []byte) bool { return cells.Resembles(cells.LongestRun(line)) }

// passOver passes over a stray line that ends at an offset, and over those that follow it,
// since together they may be a drawn grid.
func (k *walk) passOver(end int) error {
	text, count := k.window.Text, 1
	for ; count < limits.Prose && end-k.at < limits.Head; count++ {
		start := skipSpace(text, end)
		if start < len(text) && strings.IndexByte("[]{},#", text[start]) >= 0 {
			break
		}
		size := lines.Size(text[start:], k.window.Final)
		if size == 0 && !k.window.Final {
			return errShort
		}
		if size == 0 || size > limits.Line || holdsPuzzle(text[start:start+size]) {
			break
		}
		end = start + size
	}
	k.batch.PassOver(cells.Span{Start: k.at, End: end}, k.batch.Lines, count).Value = true
	k.advance(end)
	return nil
}

// member deals with a value and its key, if it has one.
func (k *walk) member() error {
	text, depth := k.window.Text, len(k.nesting)
	c, start, container := cursor{text: text}, k.at, byte(inList)
	if depth > 0 {
		container = k.nesting[depth-1]
	}
	if isObject(container) {
		start = c.readKey(start)
		if c.err != nil {
			return c.err
		}
	}
	if depth < len(k.path) && start < len(text) && isOpener(text[start]) {
		k.nesting = append(k.nesting, k.enter(container, string(c.key), text[start]))
		k.advance(start + 1)
		return nil
	}
	end, err := valueEnd(text, start)
	switch {
	case end-k.at > limits.Line:
		return cutter.ErrLongRecord
	case err != nil && !errors.Is(err, errString):
		return err
	}
	value := text[start:end]
	if len(c.key) >= cells.Fewest && !bytes.Contains(value, c.key) {
		// A puzzle may be the key of its solution.
		k.batch.PassOver(cells.Span{Start: k.at, End: start}, k.batch.Lines, 0).Value = true
	}
	k.advance(start)
	isListed := container == inList && depth == len(k.path)
	if !isSolutions(container) && (isListed || k.search.holdsGrid(value)) {
		k.batch.Add(start, end, k.batch.Lines)
	} else {
		passed := k.batch.PassOver(cells.Span{Start: start, End: end}, k.batch.Lines, 1)
		passed.Value, passed.Solutions = true, isSolutions(container)
	}
	k.advance(end)
	return nil
}

// enter returns the letter for a container within another.
func (k *walk) enter(outer byte, key string, bracket byte) byte {
	depth := len(k.nesting)
	solutions := isSolutions(outer) || key != k.key && k.search.namesSolutions(key)
	switch {
	case solutions && bracket == '{':
		return inSolved
	case solutions:
		return inSolutions
	case bracket == '{':
		return inObject
	case depth == len(k.path)-1 && k.path[depth] == '[' && key == k.key:
		return inList
	}
	return inArray
}

func (s *document) Parse(b *cutter.Batch) {
	for i := range b.Records {
		s.parse(b, i)
	}
}

// describe completes the layout of a document.
func (s *document) describe(l *cutter.Layout) {
	l.Cutter = s
	l.Kind = cutter.KindJSON
	l.Unsplittable = "it is one JSON document, not JSON Lines"
	l.Head, l.Between, l.Tail = "[\n", ",\n", "\n]\n"
}
