// Package output is the table of the kinds of file that gridmill writes. It says
// what a file's name promises, and holds the encoder of each format for rows.
package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/codec"
)

// A Format is a kind of file.
type Format struct {
	Name string
	// extensions promise this format. Where formats share one, a command gives it
	// to the first that it offers.
	extensions []string
	// Binary formats are never compressed as a whole, and never shown on a terminal.
	Binary bool
	// Typed formats tell a number from text.
	Typed bool
	// OneColumn says that it has room for no more.
	OneColumn bool
	// offsets says that it stores cells as numbers, to which an offset can be added.
	offsets bool
	// encoder is nil unless the format holds rows.
	encoder func(*Table) (*Encoder, error)
}

var formats = []Format{
	{Name: "csv", extensions: []string{".csv"}, encoder: separatedBy(',')},
	{Name: "tsv", extensions: []string{".tsv"}, encoder: separatedBy('\t')},
	{Name: "jsonl", extensions: []string{".jsonl", ".ndjson"}, Typed: true, encoder: newJSONLines},
	{Name: "json", extensions: []string{".json"}, Typed: true, encoder: newJSONArray},
	{Name: "grid", extensions: []string{".grid"}, encoder: newDrawing},
	{
		Name: "parquet", extensions: []string{".parquet", ".pq"}, Binary: true, Typed: true,
		encoder: newParquet,
	},
	{
		Name: "npy", extensions: []string{".npy"}, Binary: true, Typed: true, OneColumn: true,
		offsets: true, encoder: newNPY,
	},
	{
		Name: "npz", extensions: []string{".npz"}, Binary: true, Typed: true, offsets: true,
		encoder: newNPZ,
	},

	{Name: "text", extensions: []string{".md"}},
	{Name: "markdown", extensions: []string{".md"}},
	{Name: "html", extensions: []string{".html", ".htm"}},
	{Name: "xml", extensions: []string{".xml"}},
}

// foreign extensions promise a file that gridmill may not be able to write. Any
// other unknown one, such as .out or .v2, promises nothing.
var foreign = strings.Fields(`
	.arrow .feather .ipc .orc .avro .pt .pth .safetensors .pkl .pickle .joblib .h5 .hdf5 .hdf .nc .mat .rds .rdata
	.tfrecord .tfrecords .msgpack .bson .cbor .pb .db .sqlite .sqlite3 .duckdb .sql .yaml .yml .toml .opensudoku
	.xlsx .xlsm .xlsb .xls .ods .numbers .pdf .ps .eps .doc .docx .odt .rtf .tex .epub .ppt .pptx .ipynb .xhtml
	.png .jpg .jpeg .gif .webp .bmp .tif .tiff .svg
	.zip .tar .tgz .tbz2 .txz .tzst .7z .rar .xz .bz2 .lz4 .lz .lzma .br .sz .z .gz .zst .zstd`)

// Lookup returns the format of that name. One that is not in the table has no extension.
func Lookup(name string) *Format {
	if i := slices.IndexFunc(formats, func(f Format) bool { return f.Name == name }); i >= 0 {
		return &formats[i]
	}
	return &Format{Name: name}
}

// RowFormats names the formats that hold rows, the default first.
func RowFormats() (names []string) {
	for _, f := range formats {
		if f.encoder != nil {
			names = append(names, f.Name)
		}
	}
	return names
}

// Promises reports whether a file's name promises some kind of file.
func Promises(path string) bool {
	_, extension := codec.ByExtension(path)
	owns := func(f Format) bool { return slices.Contains(f.extensions, extension) }
	return slices.Contains(foreign, extension) || slices.ContainsFunc(formats, owns)
}

// Fits reports whether a file's name can be true of the format.
func (f *Format) Fits(path string) bool {
	_, extension := codec.ByExtension(path)
	binaryAsText := f.Binary && extension == ".txt"
	return slices.Contains(f.extensions, extension) || !Promises(path) && !binaryAsText
}

// Choose returns the format to write to path, out of those offered: the named one,
// or if name is "" the first that the path can be true of. What says what is
// written, such as "rows".
func Choose(what, name, path string, offered ...string) (*Format, error) {
	if name != "" && !slices.Contains(offered, name) {
		return nil, advice.Unknown("format", name, offered)
	}
	compression, extension := codec.ByExtension(path)
	var usable []string
	for _, candidate := range offered {
		switch f := Lookup(candidate); {
		case candidate != name && (name != "" || !f.Fits(path)):
			if usual := f.usualExtension(); !slices.Contains(usable, usual) {
				usable = append(usable, usual)
			}
		case f.Binary && compression != codec.None:
			return nil, fmt.Errorf("%s: programs that read %s cannot open it inside %s; end the name in %s",
				path, f.Name, compression, f.extensions[0])
		default:
			return f, nil
		}
	}
	return nil, fmt.Errorf("%s: cannot write %s as %s; end the name in %s",
		path, what, extension, list(usable))
}

// DefaultColumns returns a job's usual columns, or only its main one if the format
// that a name or a path asks for has no room for more.
func DefaultColumns(name, path string, usual []string, main string) []string {
	if f, err := Choose("rows", name, path, RowFormats()...); err == nil && f.OneColumn {
		return []string{main}
	}
	return usual
}

func (f *Format) usualExtension() string {
	if f.Name == "text" {
		return ".txt"
	}
	return f.extensions[0]
}

func list(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " or " + items[last]
}

// NewEncoder returns the encoder of a table in a format that holds rows.
func (f *Format) NewEncoder(table Table) (*Encoder, error) {
	if f.Binary && table.Terminal {
		return nil, advice.Errorf("%s is not text; name a file for it with %s",
			f.Name, advice.Option("Output.Path"))
	}
	if table.CellOffset != nil && !f.offsets {
		return nil, advice.Errorf("%s is for npy and npz, not %s",
			advice.Option("Output.CellOffset"), f.Name)
	}
	e, err := f.encoder(&table)
	if err == nil {
		e.Format, e.Table = f, table
	}
	return e, err
}
