package format

// A Source gives the records of one file in batches, which the [Syntax] of its
// layout then reads on any goroutine. Text is cut by bytes, and binary files
// are counted in rows.
type Source interface {
	// Read refills b, which has been reset, with about that many records. It
	// returns io.EOF if there are no more.
	Read(b *Batch, records int) error
	// Position returns where the next batch starts.
	Position() Position
	// Skip goes on to a position that an earlier pass reported.
	Skip(to Position) error
	// Range limits the source to the records that belong to a range of the
	// file's bytes, and numbers their lines from 1. Ranges that adjoin give
	// each record once.
	Range(start, end int64) error
	Close()
}

// A Position is a place between records.
type Position struct {
	Offset, Line int64
	Nesting      string
}

// A Kind is a kind of file. Package datasets explains each.
type Kind uint8

// The kinds.
const (
	KindLines Kind = iota
	KindCSV
	KindTSV
	KindTable
	KindGrids
	KindJSON
	KindJSONLines
	KindParquet
	KindNPY
	KindNPZ
)

// RawRow is [Batch.Raw] for a binary file.
func (b *Batch) RawRow(i int) []byte {
	if r := &b.Records[i]; r.End == 0 {
		r.Start, b.Text = int32(len(b.Text)), b.Rows.AppendRow(b.Text, i, nil)
		r.End = int32(len(b.Text))
	}
	return b.Raw(i)
}
