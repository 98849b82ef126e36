package datasets

import (
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/tabular"
)

// A Cell says what becomes of one column of a record, in [Block.AppendReshaped].
type Cell = cutter.Cell

// The actions of a [Cell].
const (
	DropCell    = cutter.Drop
	SetCell     = cutter.Set
	AddCell     = cutter.Add
	RestoreCell = cutter.Restore
)

// Reshapes reports whether the layout's records, which must be text, can take such a cell.
func (l *Layout) Reshapes(cell Cell) bool {
	syntax, ok := l.found.Cutter.(cutter.Reshaper)
	if cell.Action == AddCell && l.found.Head == "" && !l.found.Keyed {
		return false // its name would have no place
	}
	return ok && syntax.CanReshape(cell.Action)
}

// ReshapeHead returns the head of [Layout.Frame] for records that take those cells.
func (l *Layout) ReshapeHead(cells []Cell) []byte {
	head, _, _ := l.Frame()
	if syntax, ok := l.found.Cutter.(cutter.Reshaper); ok {
		return syntax.ReshapeHead(head, cells)
	}
	return head
}

// AppendReshaped appends record, which is record i as from [Block.Raw] or
// [Block.AppendMapped], with some columns dropped, changed or added. All else stays
// byte for byte. [Layout.Reshapes] must hold of each cell.
func (b *Block) AppendReshaped(dst, record []byte, i int, cells []Cell) []byte {
	if syntax, ok := b.layout.found.Cutter.(cutter.Reshaper); ok && !b.batch.Records[i].Stray {
		return syntax.Reshape(dst, record, &b.batch, i, cells)
	}
	return append(dst, record...)
}

// Value is [Block.Field] with the value's type, and nil for a null. In JSON that
// type is the value's own, whatever the rest of its column holds, and a number may be
// beyond the range of its type.
func (b *Block) Value(i, column int) ([]byte, tabular.Type) {
	if syntax, ok := b.layout.found.Cutter.(cutter.Typed); ok && !b.batch.Records[i].Stray {
		return syntax.Value(&b.batch, i, column)
	}
	return b.Field(i, column), b.layout.Type(column)
}

// NamesSolution reports whether the stored solution's column is named as one, or has
// no name. If not, it may as well hold a model's answers.
func (l *Layout) NamesSolution() bool {
	if !l.HasSolution() || l.SolutionColumn() == l.PuzzleColumn() {
		return false
	}
	name := l.found.Columns[l.SolutionColumn()]
	return roles.IsSolutionName(name) || roles.IsNumbered(name)
}
