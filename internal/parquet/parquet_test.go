package parquet

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/decode"
)

func openBytes(t *testing.T, file []byte) *table {
	t.Helper()
	stream, err := decode.Open(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	table, err := open(stream)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	return table
}

func TestCodecsMayChangeBetweenRowGroups(t *testing.T) {
	codecs := []format.CompressionCodec{
		format.Uncompressed, format.Snappy, format.Zstd, format.Uncompressed,
	}
	footer := newDraft().footer
	footer.NumRows = int64(len(codecs))
	var pages []byte
	for _, codec := range codecs {
		d := newDraft()
		d.body, _ = pq.LookupCompressionCodec(codec).Encode(nil, d.body)
		d.chunk.Codec = codec
		d.chunk.DataPageOffset += int64(len(pages))
		pages = append(pages, d.file(t)[len(magic):][:d.chunk.TotalCompressedSize]...)
		footer.RowGroups = append(footer.RowGroups, d.footer.RowGroups...)
	}
	tail, err := encodeTail(&footer)
	if err != nil {
		t.Fatal(err)
	}
	table := openBytes(t, slices.Concat([]byte(magic), pages, tail))
	for row, codec := range codecs {
		rows, err := table.Read(nil, int64(row), 1)
		if err != nil || string(rows.Text(0, 1)) != "abc" {
			t.Errorf("the row group in %s is not read: %v", codec, err)
		}
	}
}

func TestNarrowLeavesTheOtherColumnsUnread(t *testing.T) {
	type record struct {
		Note  string
		List  []int32
		Score *int64
		Count int32
		Name  string
	}
	var file bytes.Buffer
	var records []record
	for i := range 100 {
		records = append(records, record{Note: "unwanted", List: []int32{1, 2}, Name: fmt.Sprint("row ", i)})
	}
	if err := pq.Write(&file, records, pq.MaxRowsPerRowGroup(60)); err != nil {
		t.Fatal(err)
	}
	data := file.Bytes()
	firstGroup, _, _ := bytes.Cut(data, []byte("row 61"))
	data[bytes.LastIndex(firstGroup, []byte("unwantedunwanted"))] = '!'
	_, err := openBytes(t, data).Read(nil, 60, 40)
	if err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Fatalf("the spoilt column gives %v", err)
	}

	table := openBytes(t, data)
	name := table.Schema().Columns[4].ID
	table.Narrow([]int{name})
	rows, err := table.Read(nil, 60, 40)
	if err != nil || rows.Len() != 40 || string(rows.Text(39, name)) != "row 99" {
		t.Fatalf("got %d rows and %v", rows.Len(), err)
	}
	stored := Part{schema: table.schema, node: table.schema.nodes[name]}
	part := stored.AppendFrom(nil, rows.AppendRow(nil, 1, nil))
	if !bytes.Equal(part, appendSized(nil, []byte("row 61"))) {
		t.Errorf("the part is %q", part)
	}
	defer func() {
		if recover() == nil {
			t.Error("a column that was not read gives a value")
		}
	}()
	rows.Text(0, table.Schema().Columns[3].ID)
}
