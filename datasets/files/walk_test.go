package files

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/tabular"
)

func TestPartitions(t *testing.T) {
	var files []*File
	for _, name := range []string{
		"set/n=1/id=1/level=very%20hard/a=b.parquet",
		"set/n=-20/id=007/level=50%/a.parquet",
		"level=outer/n=" + nullValue + "/level=/a.parquet",
	} {
		files = append(files, newFile(name, 0))
	}
	setPartitions(files)
	var got []string
	for _, f := range files {
		for _, c := range f.partition {
			switch {
			case c.Text == nil:
				got = append(got, c.Name+":null")
			case c.Type == tabular.Integer:
				got = append(got, fmt.Sprintf("%s:%s", c.Name, c.Text))
			default:
				got = append(got, fmt.Sprintf("%s:%q", c.Name, c.Text))
			}
		}
	}
	want := `n:1 id:"1" level:"very hard" n:-20 id:"007" level:"50%" n:null level:""`
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func packed(t *testing.T, c codec.Codec, data []byte) []byte {
	data, err := (&codec.Packer{Codec: c}).Pack(bytes.Clone(data))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLayers(t *testing.T) {
	wide := []byte("\xFF\xFEa\x00\xE9\x00")
	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte("a\xE9\x00"), "f: a\xE9\x00; "},
		{wide, "f: \uFEFFaé; "},
		{[]byte("\xFE\xFF\x00a"), "f: \uFEFFa; "},
		{packed(t, codec.Zstd, wide), "f: \uFEFFaé; "},
		{packed(t, codec.Gzip, zipOf("a")), "a: in a; "},
		{packed(t, codec.Gzip, packed(t, codec.Zstd, wide)), "it is compressed twice, with zstd and then gzip; decompress it first"},
	} {
		if got := contents(c.file); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestOnlyWhatIsHeldStaysOpen(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"1.zip", "2.zip"} {
		if err := os.WriteFile(filepath.Join(folder, name), zipOf("a", "b"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var files []*File
	walker := Walker{Visit: func(f *File, _ *decode.Stream) error {
		if files == nil {
			f.Hold()
		}
		files = append(files, f)
		return nil
	}}
	if err := walker.Walk(t.Context(), newFile(folder, 0)); err != nil || len(files) != 4 {
		t.Fatalf("%d files and %v", len(files), err)
	}
	defer files[0].Close(nil)
	last := files[3]
	if files[0].content == nil || files[1].content != nil || last.Root().owned != nil {
		t.Error("other files are open than the first and its archive")
	}
	content, err := last.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer last.Close(nil)
	if text, err := io.ReadAll(content); string(text) != "in b" || err != nil {
		t.Errorf("opened again, the last has %q and %v", text, err)
	}
}
