package parquet

import (
	"encoding/binary"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/tabular"
)

// An impliedColumn is one that has no pages: the folder of a partition gives it,
// or pandas' metadata. A copy of the rows must store it.
type impliedColumn struct {
	tabular.Constant
	// The value of an integer is start + step × row.
	start, step int64
}

func (c *impliedColumn) read(v *vector, first int64, rows int) {
	for row := first; row < first+int64(rows); row++ {
		switch {
		case c.Text == nil:
			v.def = append(v.def, 0)
			continue
		case c.Type == tabular.Integer:
			v.data = binary.LittleEndian.AppendUint64(v.data, uint64(c.start+c.step*row))
		default:
			_ = v.addBytes(c.Text) // the name of a folder is short
		}
		v.def = append(v.def, 1)
	}
}

// addImplied returns the schema of a file of so many rows with its implied
// columns at the end. A column that it stores outranks one of the same name.
func addImplied(s *schema, partition []tabular.Constant, rows int64) (*schema, []impliedColumn, error) {
	var names []string
	var types []Type
	for _, n := range s.nodes[0].children {
		part := Part{schema: s, node: n}
		names = append(names, part.Name())
		types = append(types, part.Type())
	}
	var implied []impliedColumn
	add := func(c impliedColumn) bool {
		if slices.Contains(names, c.Name) {
			return false
		}
		t := String()
		if c.Type == tabular.Integer {
			t = Int()
		}
		names = append(names, c.Name)
		types = append(types, t)
		implied = append(implied, c)
		return true
	}
	frame := parseFrame(s.metadata)
	if index, ok := frame.namedRange(rows); ok && add(index) {
		frame.storeIndex(index.Name)
	}
	for _, constant := range partition {
		value, _ := strconv.ParseInt(string(constant.Text), 10, 64) // if it is an integer
		if add(impliedColumn{Constant: constant, start: value}) {
			frame.forget(constant.Name)
		}
	}
	if implied == nil {
		return s, nil, nil
	}
	whole, err := schemaOf(names, types, frame.putIn(s.metadata))
	if err != nil {
		return nil, nil, err
	}
	whole.readArrow() // for the new columns
	return whole, implied, nil
}

const pandasKey = "pandas"

// A frame is what pandas notes of a data frame. It is nil in any other file.
type frame map[string]json.RawMessage

func parseFrame(metadata []format.KeyValue) (f frame) {
	if json.Unmarshal([]byte(lookUp(metadata, pandasKey)), &f) != nil {
		return nil
	}
	return f
}

// namedRange returns an index such as set_index("id") makes of ids that count up,
// for which pandas stores only the first, the last and the step.
func (f frame) namedRange(rows int64) (impliedColumn, bool) {
	var indexes []struct {
		Kind, Name        string
		Start, Stop, Step int64
	}
	if json.Unmarshal(f["index_columns"], &indexes) != nil || len(indexes) != 1 {
		return impliedColumn{}, false
	}
	r := indexes[0]
	if r.Kind != "range" || r.Name == "" || r.Step == 0 {
		return impliedColumn{}, false
	}
	length := (r.Stop - r.Start) / r.Step
	if (r.Stop-r.Start)%r.Step != 0 {
		length++
	}
	constant := tabular.Constant{Name: r.Name, Type: tabular.Integer, Text: []byte{}}
	return impliedColumn{constant, r.Start, r.Step}, length == rows
}

// storeIndex says that the index is a column of integers.
func (f frame) storeIndex(name string) {
	f.set("index_columns", []string{name})
	f.set("columns", append(f.columns(), map[string]any{
		"name": name, "field_name": name, "pandas_type": "int64", "numpy_type": "int64", "metadata": nil,
	}))
}

// keptFrame returns what pandas notes of those columns that a copy keeps, or nil.
func keptFrame(names []string, types []Type) (f frame) {
	kept := map[string]bool{}
	for i, t := range types {
		if t.from == nil || !t.from.inCopy {
			continue
		}
		if len(kept) == 0 {
			f = parseFrame(t.from.schema.metadata)
		}
		kept[names[i]] = true
	}
	if f == nil {
		return nil
	}
	isGone := func(name any) bool {
		text, _ := name.(string) // a range has no name, and does not outlast a choice of rows
		return !kept[text]
	}
	indexes := []any{}
	_ = json.Unmarshal(f["index_columns"], &indexes) // what is not understood is left out
	f.set("index_columns", slices.DeleteFunc(indexes, isGone))
	f.set("columns", slices.DeleteFunc(f.columns(), func(c map[string]any) bool {
		return isGone(c["field_name"]) && isGone(c["name"])
	}))
	return f
}

// forget drops the type that a column had before it became the name of a folder.
func (f frame) forget(name string) {
	if f != nil {
		isNamed := func(c map[string]any) bool { return c["name"] == name }
		f.set("columns", slices.DeleteFunc(f.columns(), isNamed))
	}
}

func (f frame) columns() (columns []map[string]any) {
	_ = json.Unmarshal(f["columns"], &columns) // what is not understood is left out
	return columns
}

func (f frame) set(key string, value any) {
	f[key], _ = json.Marshal(value) // it is made of what JSON holds
}

// putIn returns a file's metadata with the frame in place of the old one.
func (f frame) putIn(metadata []format.KeyValue) []format.KeyValue {
	if f == nil {
		return metadata
	}
	text, _ := json.Marshal(f) // it is made of JSON
	return append(without(metadata, pandasKey), format.KeyValue{Key: pandasKey, Value: string(text)})
}

func lookUp(metadata []format.KeyValue, key string) string {
	for _, pair := range metadata {
		if pair.Key == key {
			return pair.Value
		}
	}
	return ""
}

func without(metadata []format.KeyValue, key string) []format.KeyValue {
	return slices.DeleteFunc(slices.Clone(metadata), func(pair format.KeyValue) bool {
		return pair.Key == key
	})
}
