package jsons

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
)

// A Kind is a way to keep JSON in a file.
type Kind int

// The kinds.
const (
	Either Kind = iota
	Lines
	Document
)

// Detect returns the layout of a JSON file.
func Detect(head *cutter.Head, kind Kind) (*cutter.Layout, error) {
	if head.Paused && kind != Document && awaitsObjects(head) {
		return detectLines(new(jsonLines), head, 0)
	}
	start, ok := findStart(head.Text, kind)
	if !ok {
		return nil, cutter.ErrNoPuzzle
	}
	s := search{objects: head.EveryLine, hasUsual: hasUsualGrid(head.Text)}
	l, err := s.detect(head, kind, start)
	hasPuzzles := err == nil && (l.Full == 0 || head.PuzzleColumn != "")
	if hasPuzzles || err != nil && !errors.Is(err, cutter.ErrNoPuzzle) {
		return l, err
	}
	// The puzzles may be within text, and any grids that were found their solutions.
	s.inText = true
	text, textErr := s.detect(head, kind, start)
	readsMore := textErr == nil && (err != nil || text.Full == 0)
	saysMore := textErr != nil && err != nil && !errors.Is(textErr, cutter.ErrNoPuzzle)
	if readsMore || saysMore {
		return text, textErr
	}
	return l, err
}

func hasUsualGrid(text []byte) bool {
	for g := range find.Of(text, cells.Usual) {
		if g.IsPlausible() {
			return true
		}
	}
	return false
}

func (s search) detect(head *cutter.Head, kind Kind, start int) (*cutter.Layout, error) {
	isLines, text := kind == Lines, head.Text[start:]
	if kind == Either {
		isLines = s.isLines(text) || head.Paused && isObjectLine(text)
	}
	if isLines {
		return detectLines(&jsonLines{records: records{search: s}}, head, start)
	}
	return detectDocument(&document{records: records{search: s}}, head, start)
}

// awaitsObjects reports whether the lines of a paused pipe are damaged JSON Lines, whatever
// they look like: the answers are to have a name, and no header has given them one.
func awaitsObjects(head *cutter.Head) bool {
	if len(head.NotSolution) == 0 {
		return false
	}
	name := strings.ToLower(head.NotSolution[0])
	_, notNumber := strconv.Atoi(name)
	text := bytes.ToLower(lines.Whole(head.Text, false))
	startsDocument := len(bytes.Trim(text, "[{ \t\r\n")) == 0
	return notNumber != nil && !bytes.Contains(text, []byte(name)) && !startsDocument
}

// isObjectLine reports whether a text starts with a whole line that has an object with a key.
func isObjectLine(text []byte) bool {
	line := lines.Trim(text[:lines.Size(text, false)])
	return bytes.HasPrefix(line, []byte("{")) && bytes.Contains(line, []byte(":")) &&
		!isOpener(line[len(line)-1])
}

// findStart returns the offset of the first line that starts like JSON, or of
// a damaged record before it. Lines that are only strings are left to package delimited.
func findStart(text []byte, kind Kind) (int, bool) {
	damaged := -1
	for at, line := range lines.All(text) {
		line = lines.TrimLeft(line)
		switch {
		case len(line) == 0 || line[0] == '#':
		case isOpener(line[0]) || kind == Lines && line[0] == '"':
			if damaged >= 0 {
				return damaged, true
			}
			return at, true
		case damaged >= 0:
			return 0, false
		case bytes.HasSuffix(lines.Trim(line), []byte(" [")) && !isQuote(line[0]):
			return 0, false // a list in a program
		case bytes.ContainsAny(line, "]}") || cells.HoldsStump(line):
			damaged = at
		}
	}
	return 0, false
}

// countLines counts the lines that are a whole record, without a comma after
// it and with one.
func (s search) countLines(text []byte) (plain, listed int) {
	for _, line := range lines.All(text) {
		record := value(line)
		if len(record) < cells.Fewest || !isOpener(record[0]) {
			continue
		}
		if end, err := valueEnd(record, 0); err != nil || end < len(record) {
			continue
		}
		switch path, _, ok := s.descend(record, true); {
		case !ok || path != "":
		case len(record) == len(lines.Trim(line)):
			plain++
		default:
			listed++
		}
	}
	return plain, listed
}

func (s search) isLines(text []byte) bool {
	first := skipSpace(text, 0)
	end, err := valueEnd(text, first)
	plain, listed := s.countLines(text)
	switch {
	case err != nil || !isOpener(text[first]):
		return plain > listed
	case lines.Count(text[first:end]) > 0:
		return false
	case skipSpace(text, end) == len(text): // one line, which may be a list
		path, _, _ := s.descend(text[first:end], isRow(text[first:end]))
		return path == "" && plain > 0
	}
	return plain+listed > 0
}

// afterTitles returns where the records of JSON Lines start, given the first
// line that is JSON. Text is a title only if an empty line sets it apart.
func afterTitles(text []byte, start int) (body int) {
	for at, line := range lines.All(text[:min(start, len(text))]) {
		if len(lines.Trim(line)) == 0 || isFence(line) {
			body = at + len(line)
		}
	}
	return body
}

// isFence reports whether a line opens or closes a Markdown code block.
func isFence(line []byte) bool { return bytes.HasPrefix(lines.TrimLeft(line), []byte("```")) }

func detectLines(s *jsonLines, head *cutter.Head, start int) (*cutter.Layout, error) {
	text := lines.Whole(head.Text, head.Final)
	s.body = int64(audit.TitlesEnd(text[:afterTitles(text, start)]))
	s.everyLine = head.EveryLine
	var samples [][]byte
	for at, line := range lines.All(text) {
		line = value(line)
		isSample := len(line) >= cells.Fewest/2 || head.Paused && len(line) > 0
		if isSample && at >= start && len(samples) < limits.Samples {
			samples = append(samples, line)
		}
	}
	l, err := s.choose(samples, head, "JSON Lines")
	if err != nil {
		return nil, err
	}
	l.Cutter, l.Kind, l.LineEnd = s, cutter.KindJSONLines, lines.Ending(text)
	return l, verify(l, head, &cutter.Batch{Text: text[:min(len(text), limits.Head)]})
}

func detectDocument(s *document, head *cutter.Head, start int) (*cutter.Layout, error) {
	whole, err := s.findPath(head, start)
	if err != nil {
		return nil, err
	}
	b := cutter.Batch{Text: head.Text}
	window := cutter.Window{Text: head.Text, Records: limits.Samples, Before: len(head.Text)}
	if _, err := s.Cut(&b, window); err != nil {
		return nil, err
	}
	if len(b.Records) == 0 && head.Final && !whole {
		// A grid was found, so the first record never ends.
		return nil, &cutter.LineError{Line: b.Lines + 1, Err: errTruncated}
	}
	var samples [][]byte
	for i := range b.Records {
		samples = append(samples, b.Raw(i))
	}
	l, err := s.choose(samples, head, "JSON")
	if err != nil {
		return nil, err
	}
	s.describe(l)
	// What looks like a record so far may hold a list of them further on.
	l.Unsure = l.Unsure || s.path == "" && !whole
	return l, verify(l, head, &b)
}

// findPath finds the first record, and reports whether the head holds the whole
// of the outermost value around it.
func (s *document) findPath(head *cutter.Head, start int) (whole bool, err error) {
	text := head.Text
	for at := skipSpace(text, start); at < len(text) && isOpener(text[at]); {
		end, err := valueEnd(text, at)
		if errors.Is(err, errDeep) {
			return false, &cutter.LineError{Line: lines.Number(text, end), Err: err}
		}
		var found bool
		s.path, s.key, found = s.search.descend(text[at:end], head.PuzzleColumn != "" && text[at] == '{')
		if found {
			short := errors.Is(err, errShort)
			switch {
			case err != nil && !short:
				return false, &cutter.LineError{Line: lines.Number(text, end), Err: err}
			case short && head.Final && s.path == "":
				return false, &cutter.LineError{Line: lines.Number(text, at), Err: errTruncated}
			}
			return !short, nil
		}
		if err != nil {
			break
		}
		at = skipSpace(text, end)
	}
	return false, cutter.ErrNoPuzzle
}

// verify refuses a head whose puzzles are all damaged.
func verify(l *cutter.Layout, head *cutter.Head, b *cutter.Batch) error {
	if l.Evidence > 0 || head.Forced {
		return nil
	}
	l.Parse(b)
	return b.NoPuzzle(0)
}
