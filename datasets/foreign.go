package datasets

import (
	"bytes"
	"errors"
)

const (
	export  = "; export the puzzles as CSV, JSON Lines or Parquet"
	several = ", whose members a job reads as inputs of their own"
	unpack  = "; unpack it first, or pipe the file in it to standard input"
	repack  = "; only gzip, zstd, xz and bzip2 are read, so pipe it through "
)

// foreign lists kinds of file by the bytes at an offset, and by a name that
// stands somewhere in the head. The first match counts.
var foreign = []struct {
	offset       int
	magic, holds string
	refusal      string
}{
	{
		0, "version https://git-lfs", "",
		"this is a Git LFS pointer, not the data; fetch that with git lfs pull",
	},
	{0, "PARE", "\x00", "this is an encrypted Parquet file"},
	{0, "PK\x03\x04", "", "this is a zip archive or an xlsx workbook" + several},
	{0, "\xD0\xCF\x11\xE0", "", "this is an Excel workbook (xls) or another Office document" + export},
	{257, "ustar", "\x00", "this is a tar archive" + several},
	{0, "7z\xBC\xAF", "", "this is a 7z archive" + unpack},
	{0, "Rar!\x1A", "", "this is a RAR archive" + unpack},
	{0, "\x04\x22\x4D\x18", "", "this is compressed with lz4" + repack + "lz4 -dc"},
	{0, "ARROW1", "\x00", "this is an Arrow file" + export},
	{0, "\xFF\xFF\xFF\xFF", "\x00", "this is binary data, perhaps an Arrow stream" + export},
	{0, "\x89HDF", "", "this is an HDF5 file" + export},
	{0, "SQLite format 3\x00", "", "this is an SQLite database" + export},
	{0, "%PDF-", "", "this is a PDF document, not a text file of puzzles"},
	{0, "\x89PNG", "", "this is a binary PNG image, not a text file of puzzles"},
	{0, "\xFF\xD8\xFF", "", "this is a binary JPEG image, not a text file of puzzles"},
}

// refuseForeign returns an error that names the kind of file if head, which was taken
// for text, is the start of something else.
func refuseForeign(head []byte) error {
	for _, kind := range foreign {
		if len(head) > kind.offset && bytes.HasPrefix(head[kind.offset:], []byte(kind.magic)) &&
			bytes.Contains(head, []byte(kind.holds)) {
			return errors.New(kind.refusal)
		}
	}
	if isBinary(head[:min(len(head), 1024)]) {
		return errors.New("this is binary data, or text in UTF-32 or in UTF-16 " +
			"without a byte order mark; save the puzzles as UTF-8")
	}
	return nil
}

// isBinary lets a few control characters pass. A tenth of random bytes are such.
func isBinary(text []byte) bool {
	controls := 0
	for _, c := range text {
		if c < ' ' && (c < '\t' || c > '\r') && c != '\x1B' {
			controls++
		}
	}
	return controls > 2 && controls > len(text)/25
}
