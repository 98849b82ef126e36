package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/gridmill/gridmill/internal/decode"
)

// A draft is a file of one page, which holds the one string "abc" until it is edited.
type draft struct {
	page   format.PageHeader
	body   []byte
	chunk  format.ColumnMetaData
	footer format.FileMetaData
	rows   int64 // of its row group
}

func newDraft() *draft {
	body := slices.Concat([]byte{2, 0, 0, 0, 1 << 1, 1}, []byte{3, 0, 0, 0}, []byte("abc"))
	return &draft{
		page: format.PageHeader{
			UncompressedPageSize: int32(len(body)),
			DataPageHeader:       thrift.New(format.DataPageHeader{NumValues: 1, DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE}),
		},
		body:   body,
		chunk:  format.ColumnMetaData{Type: format.ByteArray, NumValues: 1, DataPageOffset: int64(len(magic))},
		footer: format.FileMetaData{NumRows: 1, Schema: append([]format.SchemaElement{{NumChildren: thrift.New[int32](1)}}, String().elements...)},
		rows:   1,
	}
}

func (d *draft) claimRows(n int32) {
	d.rows, d.footer.NumRows, d.chunk.NumValues, d.page.DataPageHeader.V.NumValues = int64(n), int64(n), int64(n), n
}

func (d *draft) file(t *testing.T) []byte {
	marshal := func(v any) []byte {
		data, err := thrift.Marshal(new(thrift.CompactProtocol), v)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	d.page.CompressedPageSize += int32(len(d.body))
	page := append(marshal(&d.page), d.body...)
	d.chunk.TotalCompressedSize += int64(len(page))
	d.footer.RowGroups = []format.RowGroup{{NumRows: d.rows, Columns: []format.ColumnChunk{{MetaData: d.chunk}}}}
	return withFooter(page, marshal(&d.footer))
}

func withFooter(pages, footer []byte) []byte {
	return slices.Concat([]byte(magic), pages, binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), []byte(magic))
}

// readFirst returns the first value of a file, or why it cannot be read whole.
func readFirst(file []byte) string {
	stream, err := decode.Open(bytes.NewReader(file))
	if err != nil {
		return err.Error()
	}
	table, err := open(stream)
	if err != nil {
		return err.Error()
	}
	rows, err := table.Read(nil, 0, 100)
	if err != nil {
		return err.Error()
	}
	return string(rows.Text(0, 1))
}

func TestClaimsCostNoMemory(t *testing.T) {
	const most = math.MaxInt32
	for _, c := range []struct {
		name, want string
		edit       func(d *draft)
	}{
		{"nothing", "abc", func(*draft) {}},
		{"rows in all", "claims 2 rows, but its row groups have 1", func(d *draft) { d.footer.NumRows = 2 }},
		{"rows everywhere", "which is the limit", func(d *draft) { d.claimRows(most) }},
		{"a run of levels", "which is the limit", func(d *draft) {
			d.claimRows(most)
			d.body = slices.Concat([]byte{6, 0, 0, 0}, binary.AppendUvarint(nil, most<<1), d.body[5:])
			d.page.UncompressedPageSize = int32(len(d.body))
		}},
		{"values in a page", "more values than its column has", func(d *draft) { d.page.DataPageHeader.V.NumValues = most }},
		{"a chunk", "more bytes than the file has", func(d *draft) { d.chunk.TotalCompressedSize = 1 << 40 }},
		{"a page", "more bytes than its column has", func(d *draft) { d.page.CompressedPageSize = most - 100 }},
		{"a string", "damaged", func(d *draft) { d.body[9] = 0x7F }},
		{"an unpacked page", "claims to unpack to", func(d *draft) { d.chunk.Codec, d.page.UncompressedPageSize = format.Zstd, most }},
		{"a snappy page", "claims to unpack to", func(d *draft) {
			d.chunk.Codec, d.page.UncompressedPageSize, d.body = format.Snappy, 1<<29, binary.AppendUvarint(nil, 1<<29)
		}},
		{"deltas", "damaged", func(d *draft) {
			d.page.DataPageHeader.V.Encoding = format.DeltaByteArray
			d.body = slices.Concat(d.body[:6], []byte{0x80, 1, 4}, binary.AppendUvarint(nil, most), []byte{0})
			d.page.UncompressedPageSize = int32(len(d.body))
		}},
		{"children", "damaged", func(d *draft) { d.footer.Schema[0].NumChildren.V = most }},
		{"nesting", "nested over 64 deep", func(d *draft) { d.footer.Schema = append(slices.Repeat(d.footer.Schema[:1], 70), d.footer.Schema[1]) }},
		{"a codec", "compressed with LZO", func(d *draft) { d.chunk.Codec = format.LZO }},
		{"nothing, in Hadoop's LZ4", "abc", func(d *draft) {
			block := make([]byte, 100)
			n, _ := lz4.CompressBlock(d.body, block, nil)
			d.chunk.Codec, d.body = format.Lz4, slices.Concat([]byte{0, 0, 0, byte(len(d.body)), 0, 0, 0, byte(n)}, block[:n])
		}},
	} {
		d := newDraft()
		c.edit(d)
		file := d.file(t)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := readFirst(file)
		if runtime.ReadMemStats(&after); !strings.Contains(got, c.want) || after.TotalAlloc-before.TotalAlloc > 4<<20 {
			t.Errorf("claiming %s takes %d bytes and gives %q, want %q", c.name, after.TotalAlloc-before.TotalAlloc, got, c.want)
		}
	}
}

func TestLargeRowsComeOneAtATime(t *testing.T) {
	const size = 9 << 20
	var file bytes.Buffer
	w, _ := NewWriter(&file, []string{"text"}, []Type{String()})
	for range 3 {
		_, _ = w.Write(AppendString(nil, make([]byte, size))) // Close reports any failure
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	stream, _ := decode.Open(bytes.NewReader(file.Bytes()))
	table, err := open(stream)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	if rows, err := table.Read(nil, 0, 3); err != nil || rows.Len() != 1 || len(rows.Text(0, 1)) != size {
		t.Errorf("got %d rows and %v", rows.Len(), err)
	}
	if err := new(vector).addBytes(make([]byte, maxRow+1)); !errors.Is(err, errLargeRow) {
		t.Errorf("a value beyond the limit gives %v", err)
	}
}

func TestPagesThatShrinkToNothing(t *testing.T) {
	const size = freePage + 1
	d := newDraft()
	page := slices.Concat(d.body, make([]byte, size-len(d.body)))
	d.body, _ = pq.Zstd.Encode(nil, page)
	d.chunk.Codec, d.chunk.TotalUncompressedSize, d.page.UncompressedPageSize = format.Zstd, size, size
	if got := readFirst(d.file(t)); got != "abc" {
		t.Errorf("a page of %d bytes that unpacks to %d gives %q", len(d.body), size, got)
	}
}

func TestEndlessNestingIsRefused(t *testing.T) {
	const unknownStruct = 0xFC
	endless := bytes.Repeat([]byte{unknownStruct}, 1<<20)
	d := newDraft()
	d.file(t)
	d.footer.RowGroups[0].Columns[0].MetaData.TotalCompressedSize = int64(len(endless))
	footer, err := encodeThrift(&d.footer)
	if err != nil {
		t.Fatal(err)
	}
	for place, file := range map[string][]byte{
		"footer":      withFooter(nil, endless),
		"page header": withFooter(endless, footer),
	} {
		if got := readFirst(file); !strings.Contains(got, "nested too deeply") || len(got) > 300 {
			t.Errorf("in a %s it gives %.400s", place, got)
		}
	}
}
