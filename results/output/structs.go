package output

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/parquet"
)

// A Member is a part of each struct in a list. Its value is one byte: an integer, the
// index of one of its words, or [Absent].
type Member = parquet.Member

// Absent is the value of a member that a struct lacks. JSON leaves the key out, and
// Parquet has a null.
const Absent = parquet.Absent

// Structs is the type of a [Field] whose cells are lists of structs, with a byte for
// each member of each. An empty cell is a null. Only JSON and Parquet can hold them.
type Structs struct {
	members []Member
	// pairs has the JSON of each value of each member, such as `"kind":"place",`.
	pairs [][Absent + 1]string
}

// NewStructs returns the type of a list. No struct may lack all the members.
func NewStructs(members ...Member) *Structs {
	s := &Structs{members: members, pairs: make([][Absent + 1]string, len(members))}
	for i, member := range members {
		for value := range Absent {
			if member.Words == nil {
				s.pairs[i][value] = fmt.Sprintf("%q:%d,", member.Name, value)
			} else if value < len(member.Words) {
				s.pairs[i][value] = fmt.Sprintf("%q:%q,", member.Name, member.Words[value])
			}
		}
	}
	return s
}

// AppendJSON appends a cell as an array of objects.
func (s *Structs) AppendJSON(dst, cell []byte) []byte {
	if len(cell) == 0 {
		return append(dst, "null"...)
	}
	dst = append(dst, '[')
	for values := range slices.Chunk(cell, len(s.members)) {
		dst = append(dst, '{')
		for i, value := range values {
			dst = append(dst, s.pairs[i][value]...)
		}
		dst = append(dst[:len(dst)-1], '}', ',')
	}
	return append(dst[:len(dst)-1], ']')
}
