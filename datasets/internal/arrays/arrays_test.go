package arrays

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/decode"
)

func file(descr, order, shape string, size int) string {
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s}", descr, order, shape)
	return string(binary.LittleEndian.AppendUint32([]byte("\x93NUMPY\x02\x00"), uint32(len(header)))) + header + strings.Repeat("\x00", size)
}

func archiveOf(t *testing.T, arrays ...string) *decode.Stream {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i, array := range arrays {
		member, _ := w.Create(fmt.Sprint("arr_", i, ".npy"))
		_, _ = io.WriteString(member, array) // Close reports any failure
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	stream, err := decode.Open(bytes.NewReader(packed.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stream.Close)
	return stream
}

func TestPicklesAreLeftOutUnlessTheyMayBeAColumn(t *testing.T) {
	grids := file("'|u1'", "False", "(2, 81)", 162)
	for _, shape := range []string{"()", "(5,)"} {
		table, err := OpenArchive(archiveOf(t, grids, file("'|O'", "False", shape, 30)), "")
		if err != nil || table.Schema().Description != `NumPy arrays but for "arr_1"` {
			t.Errorf("beside objects of shape %s: %v", shape, err)
		}
	}
	for _, arrays := range [][]string{{grids, file("'|O'", "False", "(2,)", 30)}, {file("'|O'", "False", "()", 30)}} {
		if _, err := OpenArchive(archiveOf(t, arrays...), ""); err == nil || !strings.Contains(err.Error(), "pickle") {
			t.Errorf("got %v, want that a pickle is refused", err)
		}
	}
}

func TestArchivesBeyondTheLimits(t *testing.T) {
	const maxHeader, maxHeaders = 256 << 10, 4 << 20
	grids := file("'|u1'", "False", "(1, 81)", 81)
	padded := file("'|u1'"+strings.Repeat(" ", maxHeader-100), "False", "(1,)", 1)
	for want, arrays := range map[string][]string{
		"over 4096 columns": {file("'|S81'", "False", "(1, 4097)", 4097*81)},
		"headers are over":  strings.Split(grids+strings.Repeat("\n"+padded, maxHeaders/maxHeader+1), "\n"),
	} {
		if _, err := OpenArchive(archiveOf(t, arrays...), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEmptyRowsOfLargeElementsCostNoMemory(t *testing.T) {
	const rows = 20
	table, err := OpenArchive(archiveOf(t, file("'|u1'", "False", "(20, 81)", rows*81), file("'|S8000000'", "True", "(20, 0)", 0)), "")
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := table.Read(nil, 0, rows)
	if runtime.ReadMemStats(&after); err != nil || got.Len() != rows || after.TotalAlloc-before.TotalAlloc > 4<<20 {
		t.Errorf("reading takes %d bytes and gives %v", after.TotalAlloc-before.TotalAlloc, err)
	}
}
