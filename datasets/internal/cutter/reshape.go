package cutter

import "github.com/gridmill/gridmill/internal/tabular"

// An Action is what becomes of a column.
type Action uint8

// The actions.
const (
	Drop    Action = iota + 1
	Set            // to a new value
	Add            // behind the others
	Restore        // to what the record was read with
)

// A Cell says what becomes of one column of a record.
type Cell struct {
	Action Action
	// Column is -1 if the head of the file has no column of that name.
	Column int
	Name   string
	// Text is the value to set or to add. It is empty for none.
	Text []byte
	Type tabular.Type
}

// A Reshaper is a [Cutter] whose records can lose, gain and change columns, and
// stay byte for byte otherwise.
type Reshaper interface {
	// CanReshape reports whether the file's records allow an action.
	CanReshape(Action) bool
	// Reshape appends record, which is record i as written or as rewritten.
	Reshape(dst, record []byte, b *Batch, i int, changes []Cell) []byte
	// ReshapeHead returns [Layout.Head] without the dropped names, and with the added.
	ReshapeHead(head []byte, changes []Cell) []byte
}

// A Typed is a [Cutter] in which each value has a type of its own.
type Typed interface {
	// Value is [Cutter.Field] with the type, and nil for a null.
	Value(b *Batch, i, column int) ([]byte, tabular.Type)
}
