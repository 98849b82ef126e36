package parquet

import (
	"encoding/binary"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A Member is a field of a struct whose value is one byte: an integer, or the index
// of a word.
type Member struct {
	Name string
	// Words is nil for an integer.
	Words []string
}

// Absent is the value of a member that is null.
const Absent = 0xff

// Structs is the type for [AppendStructs]: a list of structs.
func Structs(members []Member) Type {
	elements := []format.SchemaElement{{
		Name: "element", RepetitionType: thrift.New(format.Optional),
		NumChildren: thrift.New(int32(len(members))),
	}}
	for _, member := range members {
		leaf := leafType(format.Int32)
		if member.Words != nil {
			leaf = String().elements[0]
		}
		leaf.Name = member.Name
		elements = append(elements, leaf)
	}
	return listOf(elements...)
}

// AppendStructs appends a list whose structs have a byte for each member, or a null if
// there are none.
func AppendStructs(row []byte, members []Member, structs []byte) []byte {
	const null, present = 3, 4 // a member's definition levels
	count := len(structs) / len(members)
	for first, member := range members {
		if count == 0 {
			row = append(row, 1, 0, 0)
			continue
		}
		row = binary.AppendUvarint(row, uint64(count))
		for i := range count {
			row = append(row, byte(min(i, 1)))
		}
		for i := first; i < len(structs); i += len(members) {
			if structs[i] == Absent {
				row = append(row, null)
			} else {
				row = append(row, present)
			}
		}
		for i := first; i < len(structs); i += len(members) {
			row = member.appendValue(row, structs[i])
		}
	}
	return row
}

func (m *Member) appendValue(row []byte, value byte) []byte {
	switch {
	case value == Absent:
		return row
	case m.Words == nil:
		return binary.LittleEndian.AppendUint32(row, uint32(value))
	}
	return appendSized(row, []byte(m.Words[value]))
}
