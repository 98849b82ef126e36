package run

import (
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
)

// A rebuilder writes the records of Parquet or npz files to another of their kind, with
// columns dropped, added, set or reordered. Each column keeps its own type.
type rebuilder struct {
	encoder *output.Encoder
	parts   [][]tabular.Part // by file, in the order of the output
}

// partsOf returns the outermost columns of a file, if it is of a format that can take
// their values as they are.
func partsOf(f *input.File, format *output.Format) []tabular.Part {
	if !format.Binary || format.OneColumn || formatsOf[f.Layout.Kind()][0] != format.Name {
		return nil
	}
	writer, _ := f.Layout.NewWriter(io.Discard)
	if parted, ok := writer.(tabular.Parted); ok {
		return parted.Parts()
	}
	return nil
}

// partNamed returns the only part of that name, or nil.
func partNamed(parts []tabular.Part, name string) (found tabular.Part) {
	for _, part := range parts {
		if part.Name() != name {
			continue
		}
		if found != nil {
			return nil
		}
		found = part
	}
	return found
}

// newRebuilder returns nil unless the files have the same columns, in any order.
func (o *Records) newRebuilder(
	format *output.Format, out results.Output, files []*input.File,
) (_ *rebuilder, err error) {
	first := files[0]
	b := &rebuilder{parts: make([][]tabular.Part, len(o.plans))}
	for _, f := range files {
		parts := o.plans[f.Index].keptParts(partsOf(f, format))
		if f != first {
			parts = inOrderOf(b.parts[first.Index], parts)
		}
		if parts == nil || !f.Layout.SameGrids(first.Layout) {
			return nil, nil
		}
		b.parts[f.Index] = parts
	}
	var fields []output.Field
	for _, part := range b.parts[first.Index] {
		fields = append(fields, output.Field{Name: part.Name(), Stored: part.InCopy()})
	}
	fields = numbered(append(fields, o.plans[first.Index].addedFields()...))
	if offset := first.Layout.PuzzleOffset(); offset != 0 && format.Name == "npz" {
		out.CellOffset = &offset // for the added grids
	}
	b.encoder, err = newEncoder(format, out, fields)
	if err != nil {
		return nil, err
	}
	if format.Name == "parquet" && len(out.Drop)+len(out.Add) == 0 {
		b.encoder.Assemble = first.Layout.NewWriter // which has the file's metadata too
	}
	return b, nil
}

// keptParts returns the parts that are not dropped, or nil if the plan reaches into one.
func (p *plan) keptParts(parts []tabular.Part) []tabular.Part {
	if p.dropsAnswer || p.dropsText {
		return nil
	}
	for _, label := range slices.Concat(p.recomputed, p.set) {
		if partNamed(parts, label.name) == nil {
			return nil
		}
	}
	for _, cell := range p.cells {
		if cell.Column != absent && partNamed(parts, cell.Name) == nil {
			return nil
		}
	}
	return slices.DeleteFunc(parts, func(part tabular.Part) bool {
		return cellNamed(p.cells, part.Name()).Action == datasets.DropCell
	})
}

// inOrderOf returns the parts in the order of others, or nil unless they match those.
func inOrderOf(others, parts []tabular.Part) (ordered []tabular.Part) {
	for _, other := range others {
		part := partNamed(parts, other.Name())
		if part == nil || !part.Matches(other) || len(parts) != len(others) {
			return nil
		}
		ordered = append(ordered, part)
	}
	return ordered
}

// cellNamed is [cellOf] for a column's name.
func cellNamed(cells []datasets.Cell, name string) datasets.Cell {
	for _, cell := range cells {
		if cell.Column != absent && cell.Name == name {
			return cell
		}
	}
	return datasets.Cell{}
}

// add is [Records.Map] for a binary row.
func (b *rebuilder) add(out *Output, r *Record, change *Change) (left []int, err error) {
	text, left := appendChanged(r.text[:0], r, change)
	row := text[:len(text):len(text)]
	r.own, r.kept = r.own[:0], nil
	for _, part := range b.parts[r.Block.File.Index] {
		start := len(text)
		switch cell := cellNamed(change.Cells, part.Name()); cell.Action {
		case datasets.RestoreCell:
			text = part.AppendFrom(text, r.Block.Raw(r.Index))
		case datasets.SetCell:
			var fits bool
			if text, fits = part.AppendValue(text, cell.Text); !fits {
				err := fmt.Errorf("the type of column %q has no room for %.40q", cell.Name, cell.Text)
				return nil, r.Locate(err)
			}
		default:
			text = part.AppendFrom(text, row)
		}
		r.own = append(r.own, text[start:])
	}
	r.text, r.own = text, appendAdded(r.own, change.Cells)
	return left, out.encode(b.encoder, r)
}
