package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/tabular"
)

// magic starts an .npy file.
const magic = "\x93NUMPY"

const (
	maxHeader = 256 << 10
	// maxHeaders bounds those of an archive together, which stay in memory.
	maxHeaders = 4 << 20
	maxDims    = 8
)

var (
	errPickle = errors.New("the array holds Python objects, as a pickle, which is never run; " +
		"save it with a type, as in a.astype('U81') or np.stack(a)")
	errHeader    = errors.New("the NumPy header is damaged")
	errTruncated = errors.New("the NumPy array is cut short")
)

// A typeError says why the elements of a sound array cannot be read.
type typeError struct {
	error
	shape Shape
}

func (e *typeError) Unwrap() error { return e.error }

// A header says what an array holds.
type header struct {
	descr   any // the type, as the header has it
	fortran bool
	shape   Shape
	// fields are those of an element. There is one without a name unless the
	// type is structured.
	fields   []field
	itemSize int
	size     int64 // of the header in bytes
}

// isTransposed reports whether the elements of a row lie apart in the file.
func (h *header) isTransposed() bool { return h.fortran && len(h.shape) > 1 && h.shape.Count() > 0 }

// A field is a part of an element, or of a row.
type field struct {
	name   string
	offset int
	scalar scalar
	shape  Shape
}

func (f *field) size() int { return int(f.shape.Count()) * f.scalar.size }

// A scalar is a type that is not structured.
type scalar struct {
	kind   byte // NumPy's letter
	size   int
	number tabular.Number // of size 0 unless it is one
	order  binary.ByteOrder
}

func (s scalar) isString() bool { return s.kind == 'S' || s.kind == 'U' }

// chars returns the most characters that a string has.
func (s scalar) chars() int {
	switch s.kind {
	case 'U':
		return s.size / 4
	case 'S':
		return s.size
	}
	return 0
}

func (s scalar) String() string {
	if name, ok := map[byte]string{'i': "int", 'u': "uint", 'f': "float"}[s.kind]; ok {
		return name + strconv.Itoa(8*s.size)
	} else if s.isString() {
		return "strings"
	}
	return "bool"
}

// A Shape is the lengths of some axes.
type Shape []int64

// Count returns the number of elements, or the largest int64 if there are more.
func (s Shape) Count() int64 {
	n := int64(1)
	for _, length := range s {
		n = times(n, length)
	}
	return n
}

func times(a, b int64) int64 {
	if b > 0 && a > math.MaxInt64/b {
		return math.MaxInt64
	}
	return a * b
}

func (s Shape) String() string {
	var items tuple
	for _, length := range s {
		items = append(items, length)
	}
	return string(appendLiteral(nil, items))
}

// readHeader reads the header of an array whose file has that size.
func readHeader(r io.Reader, size int64) (*header, error) {
	const version = len(magic)
	start := make([]byte, version+6)
	if err := readFull(r, start[:version+4]); err != nil {
		return nil, err
	}
	switch major := start[version]; {
	case string(start[:version]) != magic:
		return nil, errors.New("it is no NumPy array")
	case major == 2 || major == 3: // with a length of four bytes
		if err := readFull(r, start[version+4:]); err != nil {
			return nil, err
		}
	case major == 1:
		start = start[:version+4]
	default:
		return nil, fmt.Errorf("the NumPy array is in format %d, and only 1 to 3 can be read", major)
	}
	length := binary.LittleEndian.Uint32(start[version+2 : version+6])
	if int64(length) > size {
		return nil, errTruncated
	} else if length > maxHeader {
		return nil, fmt.Errorf("the NumPy header is over the limit of %d KiB", maxHeader>>10)
	}
	text := make([]byte, length)
	if err := readFull(r, text); err != nil {
		return nil, err
	}
	h, err := parseHeader(string(safetext.UTF8(text))) // older versions of the format have Latin-1
	if err != nil {
		return nil, err
	}
	h.size = int64(len(start) + len(text))
	switch want, has := times(h.shape.Count(), int64(h.itemSize)), size-h.size; {
	case want > has:
		return nil, fmt.Errorf("%w: its shape %v takes more than the %d bytes that it has",
			errTruncated, h.shape, has)
	case want < has:
		return nil, fmt.Errorf("the NumPy array is damaged, or followed by another: "+
			"its shape %v takes %d bytes, but it has %d", h.shape, want, has)
	}
	return h, nil
}

func readFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return errTruncated
	}
	return err
}

func parseHeader(text string) (*header, error) {
	dict, _ := parseLiteral(text).(map[string]any)
	fortran, hasOrder := dict["fortran_order"].(bool)
	dims, hasShape := parseShape(dict["shape"])
	if !hasOrder || !hasShape {
		return nil, errHeader
	}
	h := &header{descr: dict["descr"], fortran: fortran, shape: dims}
	members, structured := h.descr.([]any)
	if !structured {
		members = []any{tuple{"", h.descr}}
	}
	for _, member := range members {
		if err := h.addField(member); errors.Is(err, errHeader) {
			return nil, err
		} else if err != nil {
			return nil, &typeError{err, dims}
		}
	}
	if len(h.fields) == 0 {
		return nil, &typeError{
			errors.New("the array holds raw bytes; want integers, floats or strings"), dims,
		}
	}
	if len(dims) > maxDims {
		return nil, &typeError{
			fmt.Errorf("the array has over %d axes, which is the limit", maxDims), dims,
		}
	}
	return h, nil
}

func parseShape(value any) (dims Shape, ok bool) {
	items, ok := value.(tuple)
	for _, item := range items {
		length, isInt := item.(int64)
		dims = append(dims, length)
		ok = ok && isInt
	}
	return dims, ok && len(dims) <= 64 // as in NumPy
}

// addField takes (name, type) or (name, type, shape).
func (h *header) addField(member any) (err error) {
	items, _ := member.(tuple)
	if len(items) < 2 || len(items) > 3 {
		return errHeader
	}
	f := field{offset: h.itemSize}
	name, named := items[0].(string)
	descr, plain := items[1].(string)
	if _, nested := items[1].([]any); nested {
		return fmt.Errorf("the field %.40q has fields of its own, which cannot be read", name)
	}
	shaped := true
	if len(items) == 3 {
		f.shape, shaped = parseShape(items[2])
	}
	if !named || !plain || !shaped {
		return errHeader
	}
	if f.scalar, err = parseScalar(descr); err != nil {
		return err
	}
	if times(f.shape.Count(), int64(f.scalar.size)) > int64(tabular.MaxRow-h.itemSize) {
		return tabular.ErrLargeRow
	}
	h.itemSize += f.size()
	f.name = name
	if f.scalar.kind != 'V' && f.size() > 0 { // V is padding
		h.fields = append(h.fields, f)
	}
	return nil
}

// parseScalar reads a type such as "<i8" or "|S81".
func parseScalar(descr string) (scalar, error) {
	text, _, _ := strings.Cut(strings.TrimLeft(descr, "<>|="), "[") // a time has its unit in brackets
	if text == "" {
		return scalar{}, errHeader
	} else if text[0] == 'O' {
		return scalar{}, errPickle
	}
	size, _ := strconv.ParseUint(text[1:], 10, 24)
	s := scalar{kind: text[0], size: int(size), order: binary.LittleEndian}
	if descr[0] == '>' {
		s.order = binary.BigEndian
	}
	if s.kind == 'M' || s.kind == 'm' {
		s.kind = 'i'
	}
	isWord := size == 2 || size == 4 || size == 8
	isBytes := s.kind == 'S' || s.kind == 'V'
	isInteger := s.kind == 'i' || s.kind == 'u'
	switch {
	case s.kind == 'U' && size > 0:
		s.size *= 4
	case isBytes && size > 0, s.kind == 'b' && size == 1:
	case isInteger && size == 1, (isInteger || s.kind == 'f') && isWord:
		s.number = tabular.Number{
			Size: s.size, Unsigned: s.kind == 'u', Float: s.kind == 'f', BigEndian: descr[0] == '>',
		}
	default:
		return s, fmt.Errorf("the array has the type %.20q; want strings, "+
			"or integers or floats of up to 64 bits", descr)
	}
	return s, nil
}
