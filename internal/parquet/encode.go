package parquet

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A Type is that of a column in a new file. Each has a function that appends a
// value to a row, and all but those of other files may be null.
type Type struct {
	elements []format.SchemaElement
	from     *Part // nil unless it is that of another file
}

func leafType(physical format.Type) format.SchemaElement {
	return format.SchemaElement{
		Name: "element", Type: thrift.New(physical), RepetitionType: thrift.New(format.Optional),
	}
}

// String is the type for [AppendString].
func String() Type {
	e := leafType(format.ByteArray)
	e.ConvertedType = thrift.New(deprecated.UTF8)
	e.LogicalType.Value = new(format.StringType)
	return Type{elements: []format.SchemaElement{e}}
}

// Int is the type for [AppendInt].
func Int() Type { return Type{elements: []format.SchemaElement{leafType(format.Int64)}} }

// Float is the type for [AppendFloat].
func Float() Type { return Type{elements: []format.SchemaElement{leafType(format.Double)}} }

// Bool is the type for [AppendBool].
func Bool() Type { return Type{elements: []format.SchemaElement{leafType(format.Boolean)}} }

// Matrix is the type for [AppendMatrix]: a list of lists of integers.
func Matrix() Type { return listOf(listOf(leafType(format.Int32)).elements...) }

// listOf returns the type of a list, given the elements of its item.
func listOf(item ...format.SchemaElement) Type {
	one := thrift.New[int32](1)
	list := format.SchemaElement{
		Name: "element", RepetitionType: thrift.New(format.Optional), NumChildren: one,
		ConvertedType: thrift.New(deprecated.List),
		LogicalType:   format.LogicalType{Value: new(format.ListType)},
	}
	items := format.SchemaElement{
		Name: "list", RepetitionType: thrift.New(format.Repeated), NumChildren: one,
	}
	return Type{elements: append([]format.SchemaElement{list, items}, item...)}
}

// AppendNull appends a null of any type but [Matrix].
func AppendNull(row []byte) []byte { return append(row, 0) }

// AppendString appends text, which must be UTF-8.
func AppendString(row, text []byte) []byte {
	return appendSized(append(row, 1), text)
}

// StringHead is how many bytes stand before the text of a string.
const StringHead = 5

// BeginString starts a string whose text the caller then appends.
func BeginString(row []byte) []byte { return append(row, 1, 0, 0, 0, 0) }

// EndString ends the string that was begun when the row had so many bytes. An empty
// one becomes a null.
func EndString(row []byte, start int) []byte {
	size := len(row) - start - StringHead
	if size == 0 {
		return AppendNull(row[:start])
	}
	binary.LittleEndian.PutUint32(row[start+1:], uint32(size))
	return row
}

// AppendInt appends an integer.
func AppendInt(row []byte, n int64) []byte {
	return binary.LittleEndian.AppendUint64(append(row, 1), uint64(n))
}

// AppendFloat appends a float.
func AppendFloat(row []byte, x float64) []byte { return AppendInt(row, int64(math.Float64bits(x))) }

// AppendBool appends a boolean.
func AppendBool(row []byte, b bool) []byte {
	if b {
		return append(row, 1, 1)
	}
	return append(row, 1, 0)
}

// AppendMatrix appends numbers as lists of that width, or a null if they are nil.
func AppendMatrix(row, numbers []byte, width int) []byte {
	const emptyList, present = 1, 5 // definition levels
	if numbers == nil {
		return append(row, 1, 0, 0)
	} else if len(numbers) == 0 {
		return append(row, 1, 0, emptyList)
	}
	row = binary.AppendUvarint(row, uint64(len(numbers)))
	for i := range numbers {
		row = append(row, byte(min(i, 1)+min(i%width, 1)))
	}
	for range numbers {
		row = append(row, present)
	}
	for _, n := range numbers {
		row = binary.LittleEndian.AppendUint32(row, uint32(n))
	}
	return row
}

// NewWriter returns a writer of a file with columns of those names and types.
// Each write is whole rows. Close writes the footer, and leaves w open.
func NewWriter(w io.Writer, names []string, types []Type) (io.WriteCloser, error) {
	s, err := schemaOf(names, types, keptFrame(names, types).putIn(nil))
	if err != nil {
		return nil, err
	}
	return newWriter(w, s), nil
}

// schemaOf returns the schema of some columns. Those of other files keep their
// categories, and what Arrow notes of them if that is known of all.
func schemaOf(names []string, types []Type, metadata []format.KeyValue) (*schema, error) {
	elements := []format.SchemaElement{{Name: "schema", NumChildren: thrift.New(int32(len(names)))}}
	for i, t := range types {
		elements = append(elements, t.elements...)
		elements[len(elements)-len(t.elements)].Name = names[i]
	}
	s, err := newSchema(elements, without(metadata, arrowKey))
	if err != nil {
		return nil, err
	}
	columns, kept, noted := s.nodes[0].children, 0, 0
	for i, t := range types {
		if t.from == nil {
			continue
		}
		old, n := t.from.node, columns[i]
		for k, leaf := range t.from.schema.leaves[old.first:old.end] {
			s.leaves[n.first+k].categories = leaf.categories
		}
		n.arrow = old.arrow
		kept++
		if n.arrow != nil {
			noted++
		}
	}
	if noted > 0 && noted == kept {
		s.metadata = append(s.metadata, format.KeyValue{
			Key: arrowKey, Value: encodeArrow(columns, s.metadata),
		})
	}
	return s, nil
}
