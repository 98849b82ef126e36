package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gridmill/gridmill/datasets"
)

// A jsonTable is objects with the keys of the first, one after another or in one array.
// It uses jsontext, since encoding/json would make a map of each row.
type jsonTable struct {
	*textTable
	tokens *jsontext.Decoder
	inList bool
	// ahead says that the first row has been read, to learn the keys, and not yet given.
	ahead bool
	// text holds the cells of the row in hand, and key the last key.
	text, key []byte
	// seen has the input from the start of that row on, which is at offset and line.
	seen         bytes.Buffer
	offset, line int64
}

func openJSON(text *textTable, r io.Reader, inList bool) (table, error) {
	t := &jsonTable{textTable: text, inList: inList, ahead: true, text: []byte{}, line: 1}
	t.tokens = jsontext.NewDecoder(io.TeeReader(r, &t.seen),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if inList {
		_, _ = t.tokens.ReadToken() // the bracket
	}
	if err := t.readRow(); err != nil && !errors.Is(err, io.EOF) {
		return nil, &datasets.Error{Line: t.line, Err: err}
	}
	return t, nil
}

func (t *jsonTable) next() (int64, error) {
	if t.ahead {
		t.ahead = false
		return t.line, nil
	}
	err := t.readRow()
	return t.line, err
}

// readRow reads the next object, and sets t.line to where it starts.
func (t *jsonTable) readRow() error {
	t.unused = 0
	token, err := t.tokens.ReadToken()
	t.countLines()
	switch {
	case t.inList && err != nil:
		return errors.New("the JSON is truncated")
	case errors.Is(err, io.EOF):
		return io.EOF
	case err != nil:
		return damagedRow(err)
	case token.Kind() == ']':
		if _, err := t.tokens.ReadToken(); !errors.Is(err, io.EOF) {
			return errors.New("more follows the JSON array")
		}
		return io.EOF
	case token.Kind() != '{':
		return errors.New("the row is not one JSON object")
	}
	if err := t.readMembers(); err != nil {
		return damagedRow(err)
	}
	return nil
}

func damagedRow(cause error) error {
	return fmt.Errorf("the row is not one JSON object (the file may be cut short): %s", cause.Error())
}

// countLines moves t.line on to the last token.
func (t *jsonTable) countLines() {
	passed := t.seen.Next(int(t.tokens.InputOffset() - t.offset))
	t.line += int64(bytes.Count(passed, []byte("\n")))
	t.offset = t.tokens.InputOffset()
}

// readMembers reads the rest of an object into the cells.
func (t *jsonTable) readMembers() error {
	clear(t.cells)
	t.text = t.text[:0]
	for nth := 0; t.tokens.PeekKind() == '"'; nth++ {
		key, err := t.tokens.ReadValue()
		if err != nil {
			return err
		}
		t.key = appendText(t.key[:0], key)
		value, err := t.tokens.ReadValue()
		if err != nil {
			return err
		}
		if column := t.columnOfKey(nth); column >= 0 {
			start := len(t.text)
			t.text = appendText(t.text, value)
			t.cells[column] = t.text[start:]
		}
	}
	_, err := t.tokens.ReadToken() // the brace
	return err
}

// columnOfKey returns the column of a row's nth key, or -1. The first row adds its keys.
func (t *jsonTable) columnOfKey(nth int) int {
	if nth < len(t.names) && t.names[nth] == string(t.key) {
		return nth
	}
	column := slices.Index(t.names, string(t.key))
	if column < 0 && t.ahead {
		column = len(t.names)
		t.names = append(t.names, string(t.key))
		t.cells = append(t.cells, nil)
	}
	return column
}

// appendText appends a string's text, nothing for null, and other values as written.
func appendText(dst []byte, value jsontext.Value) []byte {
	switch value.Kind() {
	case 'n':
		return dst
	case '"':
		dst, _ = jsontext.AppendUnquote(dst, value) // which replaces what is not UTF-8
		return dst
	}
	return append(dst, value...)
}
