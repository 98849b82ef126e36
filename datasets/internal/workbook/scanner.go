package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/decode"
)

// maxText bounds a tag, a cell and a row. Excel allows a cell 32,767 characters.
const maxText = 1 << 20

var errLongText = fmt.Errorf("a row or a tag of the workbook is over the limit of %d MiB", maxText>>20)

func damaged(format string, args ...any) error {
	return fmt.Errorf("the workbook is damaged: "+format, args...)
}

// A scanner reads a part of a workbook in bounded memory.
type scanner struct {
	io.Closer
	decoder *xml.Decoder
	limited io.LimitedReader // to what one token may take
	depth   int
	started bool
	// formula is the text of the last formula that appendText has passed, after its "=".
	formula []byte
}

func newScanner(file *zip.File) (*scanner, error) {
	if file == nil {
		return nil, damaged("it lacks its list of sheets")
	}
	r, err := decode.OpenZipped(file)
	if err != nil {
		return nil, err
	}
	s := &scanner{Closer: r, limited: io.LimitedReader{R: r}}
	s.decoder = xml.NewDecoder(&s.limited)
	return s, nil
}

// next returns the next token, or nil after the last one of a whole document.
func (s *scanner) next() (xml.Token, error) {
	s.limited.N = maxText
	token, err := s.decoder.RawToken()
	_, badSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case s.limited.N == 0:
		return nil, errLongText
	case errors.Is(err, io.EOF) && s.depth == 0 && s.started:
		return nil, nil
	case errors.Is(err, io.EOF):
		return nil, damaged("a part is cut short")
	case badSyntax:
		return nil, damaged("%w", err)
	}
	switch token.(type) {
	case xml.StartElement:
		s.depth, s.started = s.depth+1, true
	case xml.EndElement:
		if s.depth--; s.depth < 0 {
			return nil, damaged("its tags do not match")
		}
	}
	return token, err
}

// find goes to the next element of that name.
func (s *scanner) find(name string) (xml.StartElement, bool, error) { return s.findIn(0, name) }

// findIn stops at the end of the element that is open at a depth.
func (s *scanner) findIn(depth int, name string) (_ xml.StartElement, found bool, err error) {
	for s.depth >= depth {
		token, err := s.next()
		if e, ok := token.(xml.StartElement); ok && e.Name.Local == name {
			return e, true, nil
		} else if token == nil {
			return xml.StartElement{}, false, err
		}
	}
	return xml.StartElement{}, false, nil
}

// appendText reads to the end of the open element, and appends the text of the
// elements in it that have one of the names.
func (s *scanner) appendText(dst []byte, names ...string) ([]byte, error) {
	start, wanted, phonetic, inFormula := len(dst), false, false, false
	for depth := s.depth; s.depth >= depth; {
		token, err := s.next()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			phonetic = phonetic || token.Name.Local == "rPh" // a reading of the text, which follows it
			wanted = wanted || slices.Contains(names, token.Name.Local)
			inFormula = token.Name.Local == "f"
			if inFormula {
				s.formula = []byte("=")
			}
		case xml.EndElement:
			wanted, inFormula = false, false
		case xml.CharData:
			if inFormula && len(s.formula) < maxText {
				s.formula = append(s.formula, token...)
			}
			if wanted && !phonetic {
				dst = append(dst, token...)
			}
			if len(dst) > maxText {
				return nil, errLongText
			}
		}
	}
	if bytes.Contains(dst[start:], []byte("_x")) {
		dst = append(dst[:start], unescape(dst[start:])...)
	}
	return dst, nil
}

// unescape undoes Excel's way to write a control character, as in _x000D_.
func unescape(text []byte) []byte {
	return escape.ReplaceAllFunc(text, func(escaped []byte) []byte {
		r, _ := strconv.ParseUint(string(escaped[2:6]), 16, 16)
		return utf8.AppendRune(nil, rune(r))
	})
}

var escape = regexp.MustCompile(`_x00[0-9A-F][0-9A-F]_`)

// rootOf returns the name of a part's first element, or "" if it is not XML.
func rootOf(file *zip.File) string {
	s, err := newScanner(file)
	if err != nil {
		return ""
	}
	defer s.Close()
	for {
		token, _ := s.next()
		if e, ok := token.(xml.StartElement); ok {
			return e.Name.Local
		} else if token == nil {
			return ""
		}
	}
}

func eachElement(file *zip.File, name string, do func(xml.StartElement) error) error {
	s, err := newScanner(file)
	if err != nil {
		return err
	}
	defer s.Close()
	for {
		e, found, err := s.find(name)
		if !found {
			return err
		}
		if err := do(e); err != nil {
			return err
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
