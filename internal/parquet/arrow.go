package parquet

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"

	flat "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/tabular"
)

// What Parquet has no type for, such as categories and time zones, pandas and
// polars keep under this key. Its value is a message of Arrow's, in base 64: a
// marker, a length, and a flatbuffer whose header is a schema.
const (
	arrowKey    = "ARROW:schema"
	arrowMarker = "\xFF\xFF\xFF\xFF"
)

// The slots of the tables in Arrow's Message.fbs and Schema.fbs.
const (
	messageVersion, messageKind, messageHeader = 0, 1, 2
	schemaFields, schemaMetadata               = 1, 2
	dictionaryOrdered                          = 2
)

const (
	fieldName = iota
	fieldNullable
	fieldKind
	fieldType
	fieldDictionary
	fieldChildren
	fieldMetadata
	fieldSlots
)

// An arrowField is Arrow's description of a column. Only its name is ever changed.
type arrowField struct {
	message  []byte
	nullable bool
	kind     byte
	// places has where the later slots point in the message, or 0.
	places [fieldSlots]flat.UOffsetT
}

// A flatTable panics if it is not what it should be.
type flatTable struct{ flat.Table }

func vtableOffset(slot int) flat.VOffsetT { return flat.VOffsetT(4 + 2*slot) }

// place returns where a slot points, or 0.
func (t flatTable) place(slot int) flat.UOffsetT {
	offset := t.Offset(vtableOffset(slot))
	if offset == 0 {
		return 0
	}
	place := t.Indirect(t.Pos + flat.UOffsetT(offset))
	_ = t.Bytes[place]
	return place
}

func (t flatTable) at(place flat.UOffsetT) flatTable {
	return flatTable{flat.Table{Bytes: t.Bytes, Pos: place}}
}

func (t flatTable) list(slot int) (items []flatTable) {
	start := t.place(slot)
	if start == 0 {
		return nil
	}
	for i := range flat.UOffsetT(min(t.GetUint32(start), 2*tabular.MaxColumns)) {
		items = append(items, t.at(t.Indirect(start+4+4*i)))
	}
	return items
}

// readArrow gives each column its Arrow field, and marks the leaves that hold
// categories. Notes that are damaged, or do not fit the columns, count for nothing.
func (s *schema) readArrow() {
	message, err := base64.StdEncoding.DecodeString(lookUp(s.metadata, arrowKey))
	if err != nil || len(message) < 16 {
		return
	}
	defer func() { _ = recover() }()
	root := flatTable{flat.Table{Bytes: bytes.TrimPrefix(message, []byte(arrowMarker))[4:]}}
	root = root.at(root.Indirect(0))
	fields := root.at(root.place(messageHeader)).list(schemaFields)
	columns := s.nodes[0].children
	if len(fields) != len(columns) {
		return
	}
	for i, field := range fields {
		f := &arrowField{message: root.Bytes}
		f.nullable = field.GetBoolSlot(vtableOffset(fieldNullable), false)
		f.kind = field.GetByteSlot(vtableOffset(fieldKind), 0)
		for slot := fieldType; slot < fieldSlots; slot++ {
			f.places[slot] = field.place(slot)
		}
		markCategories(field, s.leaves[columns[i].first:columns[i].end], 0)
		columns[i].arrow = f
	}
}

// markCategories takes a field's leaves from the start of some, and returns the rest.
func markCategories(field flatTable, leaves []*node, depth int) []*node {
	if children := field.list(fieldChildren); len(children) > 0 && depth < maxDepth {
		for _, child := range children {
			leaves = markCategories(child, leaves, depth+1)
		}
		return leaves
	}
	if place := field.place(fieldDictionary); place != 0 && leaves[0].width == 0 {
		ordered := new(field.at(place)).GetBoolSlot(vtableOffset(dictionaryOrdered), false)
		leaves[0].categories = &categories{ordered: ordered}
	}
	return leaves[1:]
}

// An arrowWriter builds the message for a new schema. The fields that are kept
// point into a copy of their old message.
type arrowWriter struct {
	*flat.Builder
	copies map[*byte]flat.UOffsetT // by the old message's first byte
}

// encodeArrow returns the message for some columns, each of which either has an
// Arrow field or is of one of this package's types. It repeats the file's metadata.
func encodeArrow(columns []*node, metadata []format.KeyValue) string {
	const version5, schemaKind = 4, 1
	w := arrowWriter{flat.NewBuilder(1 << 10), map[*byte]flat.UOffsetT{}}
	var fields, pairs []flat.UOffsetT
	for _, n := range columns {
		if n.arrow != nil {
			fields = append(fields, w.keptField(n.element.Name, n.arrow))
		} else {
			fields = append(fields, w.newField(n))
		}
	}
	for _, pair := range metadata {
		pairs = append(pairs, w.table(w.CreateString(pair.Key), w.CreateString(pair.Value)))
	}
	var slots [3]flat.UOffsetT
	slots[schemaFields] = w.CreateVectorOfTables(fields)
	slots[schemaMetadata] = w.CreateVectorOfTables(pairs)
	header := w.table(slots[:]...)
	w.StartObject(messageHeader + 1)
	w.PrependUOffsetTSlot(messageHeader, header, 0)
	w.PrependInt16Slot(messageVersion, version5, 0)
	w.PrependByteSlot(messageKind, schemaKind, 0)
	w.Finish(w.EndObject())
	message := binary.LittleEndian.AppendUint32([]byte(arrowMarker), uint32(len(w.FinishedBytes())))
	return base64.StdEncoding.EncodeToString(append(message, w.FinishedBytes()...))
}

// table adds one whose slots all point to something, or are 0.
func (w arrowWriter) table(slots ...flat.UOffsetT) flat.UOffsetT {
	w.StartObject(len(slots))
	for slot, offset := range slots {
		w.PrependUOffsetTSlot(slot, offset, 0)
	}
	return w.EndObject()
}

func (w arrowWriter) field(
	name string, nullable bool, kind byte, slots [fieldSlots]flat.UOffsetT,
) flat.UOffsetT {
	slots[fieldName] = w.CreateString(name)
	w.StartObject(fieldSlots)
	for slot, offset := range slots {
		w.PrependUOffsetTSlot(slot, offset, 0)
	}
	w.PrependBoolSlot(fieldNullable, nullable, false)
	w.PrependByteSlot(fieldKind, kind, 0)
	return w.EndObject()
}

func (w arrowWriter) keptField(name string, f *arrowField) flat.UOffsetT {
	start, copied := w.copies[&f.message[0]]
	if !copied {
		w.Prep(8, len(f.message)) // as it was aligned
		start = w.CreateByteVector(f.message) - 4
		w.copies[&f.message[0]] = start
	}
	var slots [fieldSlots]flat.UOffsetT
	for slot, place := range f.places {
		if place != 0 {
			slots[slot] = start - place // a builder counts from the end
		}
	}
	return w.field(name, f.nullable, f.kind, slots)
}

func (w arrowWriter) newField(n *node) flat.UOffsetT {
	const integer, float, text, boolean, list = 2, 3, 5, 6, 12
	const double = 2
	var slots [fieldSlots]flat.UOffsetT
	var children []flat.UOffsetT
	if n.wrapper {
		children = append(children, w.newField(n.children[0].children[0]))
	}
	slots[fieldChildren] = w.CreateVectorOfTables(children)
	kind := byte(text)
	w.StartObject(2)
	switch {
	case n.wrapper:
		kind = list
	case n.typ == tabular.Boolean:
		kind = boolean
	case n.typ == tabular.Float:
		kind = float
		w.PrependInt16Slot(0, double, 0)
	case n.typ == tabular.Integer:
		kind = integer
		w.PrependInt32Slot(0, int32(8*n.width), 0)
		w.PrependBoolSlot(1, true, false) // signed
	}
	slots[fieldType] = w.EndObject()
	return w.field(n.element.Name, true, kind, slots)
}
