package parquet

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/tabular"
)

const maxDepth = 64

// A schema is a tree whose leaves hold the values. Each value, or gap where one
// could be, has two levels. Its definition level counts the optional and repeated
// nodes on its path that are present. Its repetition level counts the repeated
// ones down to the one in which it starts a new item, so 0 starts a row.
type schema struct {
	tabular.Schema
	elements []format.SchemaElement // the tree, depth first
	metadata []format.KeyValue
	nodes    []*node // by the ID of a column
	leaves   []*node
}

// A node is a field, with all that is inside it.
type node struct {
	element  *format.SchemaElement
	id       int
	path     []string
	children []*node
	// def is the definition level at which it is present, and rep the repetition
	// level of its innermost list.
	def, rep  uint8
	parentDef uint8
	repeated  bool
	// wrapper says that it stands for its only child, as a list does for its items.
	wrapper bool
	// keys is the size of the names on its path that stand within a list.
	keys int
	// first and end bound its leaves.
	first, end int

	arrow *arrowField // of a column, if the file has it

	// Only a leaf has these.
	width      int
	categories *categories
	scalar
}

func (n *node) isNested() bool { return n.children != nil || n.repeated }

func newSchema(elements []format.SchemaElement, metadata []format.KeyValue) (*schema, error) {
	s := &schema{elements: elements, metadata: metadata}
	root, err := s.addNode(nil)
	if err != nil {
		return nil, err
	}
	if len(s.nodes) < len(elements) {
		return nil, damaged("its schema is no tree")
	}
	s.readArrow()
	s.Schema = tabular.Schema{
		Description: "Parquet", Columns: s.columns(root), Key: root.key(),
		NewWriter: func(w io.Writer) io.WriteCloser { return newWriter(w, s) },
	}
	return s, nil
}

// addNode adds the next element and those inside it.
func (s *schema) addNode(parent *node) (*node, error) {
	if len(s.nodes) == len(s.elements) {
		return nil, damaged("its schema is no tree")
	}
	n := &node{element: &s.elements[len(s.nodes)], id: len(s.nodes), first: len(s.leaves)}
	s.nodes = append(s.nodes, n)
	if parent != nil {
		n.placeIn(parent)
	}
	if len(n.path) > maxDepth {
		return nil, fmt.Errorf("the Parquet file's columns are nested over %d deep, which is the limit",
			maxDepth)
	}
	for range n.element.NumChildren.V {
		child, err := s.addNode(n)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	if n.children == nil {
		t := n.element.Type
		n.width = width(n.element)
		if n.width > maxRow {
			return nil, errLargeRow
		}
		isSized := t.V == format.ByteArray || n.width > 0
		if parent == nil || !t.Valid || !isSized {
			return nil, damaged("column %.40q has no known type", n.element.Name)
		}
		n.scalar = scalarOf(n.element)
		s.leaves = append(s.leaves, n)
		if len(s.leaves) > tabular.MaxColumns {
			return nil, tabular.ErrManyColumns
		}
	}
	n.end = len(s.leaves)
	return n, nil
}

func (n *node) placeIn(parent *node) {
	e := n.element
	n.path = append(slices.Clip(parent.path), e.Name)
	n.def = parent.def
	n.rep = parent.rep
	n.parentDef = parent.def
	if e.RepetitionType.V != format.Required {
		n.def++
	}
	n.repeated = e.RepetitionType.V == format.Repeated
	if n.repeated {
		n.rep++
	}
	// A list is a group around a repeated group around its item. Older writers
	// left the second out, and their names for the item tell so.
	if n.repeated && parent.element.NumChildren.V == 1 && isCollection(parent.element) {
		parent.wrapper = true
	}
	isOldItem := e.Name == "array" || e.Name == parent.element.Name+"_tuple"
	wrapsOne := n.repeated && e.NumChildren.V == 1
	n.wrapper = parent.wrapper && wrapsOne && !isOldItem
	n.keys = parent.keys
	if parent.rep > 0 && !parent.wrapper {
		n.keys += len(e.Name)
	}
}

// isCollection reports whether a group is a list, or a map, which is read as a
// list of keys and values.
func isCollection(e *format.SchemaElement) bool {
	switch e.LogicalType.Value.(type) {
	case *format.ListType, *format.MapType:
		return true
	}
	return isConverted(e, deprecated.List, deprecated.Map, deprecated.MapKeyValue)
}

// columns returns the fields of a struct.
func (s *schema) columns(parent *node) (columns []tabular.Column) {
	for _, n := range parent.children {
		column := tabular.Column{ID: n.id, Name: strings.Join(n.path, "."), Type: tabular.JSON}
		item := n
		for item.wrapper {
			item = item.children[0]
		}
		column.Numbers = item.number.Size > 0 || item.byteList
		switch {
		case n.repeated || n.wrapper:
		case n.children == nil:
			column.Type = n.typ
		default:
			column.Fields = s.columns(n)
		}
		columns = append(columns, column)
	}
	return columns
}

// key returns all that matters of a node's type. Writers differ in what they call
// the parts of a list.
func (n *node) key() string {
	var key strings.Builder
	fmt.Fprint(&key, "(", n.def, n.rep, n.element.Type, n.width, n.meaning)
	for _, child := range n.children {
		if !n.wrapper {
			fmt.Fprintf(&key, "%q", child.element.Name)
		}
		key.WriteString(child.key())
	}
	return key.String() + ")"
}
