package files

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/decode"
)

func TestRoles(t *testing.T) {
	for want, names := range map[role]string{
		ignored: "README README.md a/readme_zh.txt LICENSE licence.txt .gitattributes .git/config __MACOSX/a/b.txt _temporary/0/a.parquet _SUCCESS " +
			".part-0.crc out.csv.partial out.csv.checkpoint out.csv.manifest SHA256SUMS ~$book.xlsx",
		optional: "dataset_info.json dataset.json state.json dataset-metadata.json metadata.csv LICENSE-MIT notes.md license_puzzles.csv",
		required: "a.csv ../a.csv puzzles0 puzzles.json dataset.csv info.parquet data/train.parquet readme/a.txt _a.csv",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := roleOf(name); got != want {
				t.Errorf("%s has role %d, want %d", name, got, want)
			}
		}
	}
}

// The writers of these cannot fail on a buffer.

func zipOf(names ...string) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, name := range names {
		member, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = io.WriteString(member, "in "+name)
	}
	w.Close()
	return file.Bytes()
}

func tarOf(headers ...*tar.Header) []byte {
	var file bytes.Buffer
	w := tar.NewWriter(&file)
	for _, header := range headers {
		if header.Typeflag == 0 {
			header.Size = int64(len("in " + header.Name))
		}
		_ = w.WriteHeader(header)
		_, _ = io.WriteString(w, "in "+header.Name)
	}
	w.Close()
	return file.Bytes()
}

// contents returns the names and contents of an archive's members, up to the first error.
func contents(file []byte) (all string) {
	walker := Walker{Visit: func(f *File, content *decode.Stream) error {
		text, err := io.ReadAll(io.LimitReader(content, 1<<16))
		if err == nil {
			all += fmt.Sprintf("%s: %s; ", strings.TrimPrefix(f.Name, "f/"), text)
		}
		return err
	}}
	err := walker.Walk(context.Background(), FromReader(bytes.NewReader(file), "f"))
	if at, ok := errors.AsType[*datasets.Error](err); ok {
		err = at.Err
	}
	if err != nil {
		all += err.Error()
	}
	return all
}

func TestMembers(t *testing.T) {
	long := strings.Repeat("long/", 30) + "b"
	two := tarOf(&tar.Header{Name: "./a"}, &tar.Header{Name: "d/", Typeflag: tar.TypeDir}, &tar.Header{Name: long})
	for _, c := range []struct {
		file []byte
		want string
	}{
		{zipOf("a", "d/", `d\b`, "../up"), `a: in a; d/b: in d\b; ../up: in ../up; `},
		{bytes.Replace(zipOf("a"), []byte("in a"), []byte("in b"), 1), "the zip archive is damaged: a checksum does not match"},
		{zipOf("model/data.pkl"), documents[3].refusal},
		{zipOf("[Content_Types].xml", "word/document.xml"), documents[1].refusal},
		{two, "a: in ./a; " + long + ": in " + long + "; "},
		{two[:1024], errTar.Error()},
		{slices.Concat(two, two), errAfterTar.Error()},
		{slices.Concat(zipOf("a"), zipOf("b")), "the zip archive is not of the size that its end says, so it is damaged, or is several joined"},
		{two[:515], errTar.Error()},
		{two[:len(two)-1024], errTar.Error()},
		{tarOf(&tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "a"}), errNotRegular.Error()},
	} {
		if got := contents(c.file); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestManyMembersAreRefused(t *testing.T) {
	if got := contents(zipOf(strings.Split(strings.Repeat("a", maxFiles+1), "")...)); got != errManyFiles.Error() {
		t.Errorf("got %.100s", got)
	}
}

func FuzzMembers(f *testing.F) {
	f.Add(zipOf("a", "b.npy"))
	f.Add(zipOf("xl/workbook.xml", "xl/_rels/workbook.xml.rels"))
	f.Add(tarOf(&tar.Header{Name: "a"}, &tar.Header{Name: "é"}))
	f.Fuzz(func(t *testing.T, file []byte) {
		if first := contents(file); first != contents(file) {
			t.Errorf("the same file gives %q, and then something else", first)
		}
	})
}
