package delimited

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/safetext"
)

// CanReshape refuses a new column where there is no separator, and where the last
// column takes the rest of the line.
func (t *table) CanReshape(action cutter.Action) bool {
	return action != cutter.Add || t.width > 1 && t.sep != ' '
}

func (t *table) Reshape(dst, record []byte, b *cutter.Batch, i int, changes []cutter.Cell) []byte {
	written := func(column int) []byte { return t.written(b, i, column) }
	return t.reshape(dst, record, int(b.Records[i].Note), changes, written)
}

func (t *table) ReshapeHead(head []byte, changes []cutter.Cell) []byte {
	var names []cutter.Cell
	for _, change := range changes {
		if change.Action == cutter.Drop || change.Action == cutter.Add {
			change.Text = []byte(change.Name)
			names = append(names, change)
		}
	}
	hint := 0 // the size of Excel's line "sep=;"
	if bytes.HasPrefix(bytes.ToLower(bytes.TrimLeft(head, `"`)), []byte("sep=")) {
		hint = lines.Size(head, true)
	}
	if names == nil || hint == len(head) {
		return head
	}
	return t.reshape(slices.Clone(head[:hint]), head[hint:], 0, names, nil)
}

// reshape appends a record with some changes. Written gives a column as it was read.
func (t *table) reshape(
	dst, record []byte, drift int, changes []cutter.Cell, written func(column int) []byte,
) []byte {
	r := row{text: lines.Content(record)}
	r.split(t.sep, r.text)
	end, kept := 0, 0 // end is that of the last field that the record has
	for column := range t.width {
		gap, field := []byte{byte(t.sep)}, []byte(nil)
		if at, ok := t.locate(&r, drift, column); ok {
			gap, field, end = r.text[end:at.Start], at.In(r.text), at.End
		}
		change := changeOf(changes, column)
		if change.Action == cutter.Drop {
			continue
		}
		if kept > 0 {
			dst = append(dst, gap...)
		}
		switch {
		case change.Action == cutter.Set:
			dst = t.appendCell(dst, change.Text)
		case change.Action == cutter.Restore:
			dst = append(dst, written(column)...)
		case kept == 0 && column > 0 && lines.IsComment(field):
			// In first place and without quotes, it would hide its row.
			dst = append(dst, '"')
			dst = append(dst, bytes.ReplaceAll(field, []byte(`"`), []byte(`""`))...)
			dst = append(dst, '"')
		default:
			dst = append(dst, field...)
		}
		kept++
	}
	for _, change := range changes {
		if change.Action == cutter.Add {
			dst = t.appendCell(append(dst, byte(t.sep)), change.Text)
		}
	}
	return append(dst, record[end:]...)
}

func changeOf(changes []cutter.Cell, column int) cutter.Cell {
	for _, change := range changes {
		if change.Column == column {
			return change
		}
	}
	return cutter.Cell{}
}

func (t *table) appendCell(dst, text []byte) []byte {
	if t.sep == ' ' && len(text) == 0 {
		return append(dst, `""`...)
	}
	return safetext.AppendCell(dst, text, byte(t.sep))
}
