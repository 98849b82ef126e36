package input

import (
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/tabular"
)

// firstFolder is the index of the first column that a file's folders give it, as
// in "level=hard/part-0.csv". It lies beyond any of the file's own.
const firstFolder = 1 << 30

// findFolders keeps the columns that the layout lacks. That of a Parquet file has them all.
func (f *File) findFolders() {
	for _, c := range f.source.Partition() {
		if !slices.Contains(f.Layout.Columns(), c.Name) && f.Layout.Kind() != datasets.KindParquet {
			f.folders = append(f.folders, c)
		}
	}
}

// Folder returns a column if it is one that a folder gives, and otherwise nil.
func (f *File) Folder(column int) *tabular.Constant {
	if column < firstFolder {
		return nil
	}
	return &f.folders[column-firstFolder]
}

// FolderNamed returns the index of a column that a folder gives.
func (f *File) FolderNamed(name string) (column int, ok bool) {
	i := slices.IndexFunc(f.folders, func(c tabular.Constant) bool {
		return strings.EqualFold(c.Name, name)
	})
	return firstFolder + i, i >= 0
}

// FoldersAmong returns the columns of its folders that tell the file from some
// of the others. A copy of all their records would lose those.
func (f *File) FoldersAmong(files []*File) (columns []int) {
	for i, c := range f.folders {
		differs := func(other *File) bool {
			column, ok := other.FolderNamed(c.Name)
			return ok && string(other.Folder(column).Text) != string(c.Text)
		}
		if slices.ContainsFunc(files, differs) {
			columns = append(columns, firstFolder+i)
		}
	}
	return columns
}

// Field is [datasets.Block.Field], also for the column of a folder.
func (b *Block) Field(i, column int) []byte {
	if column >= firstFolder {
		return b.File.Folder(column).Text
	}
	return b.Block.Field(i, column)
}

// Value is [datasets.Block.Value], also for the column of a folder.
func (b *Block) Value(i, column int) ([]byte, tabular.Type) {
	if column >= firstFolder {
		folder := b.File.Folder(column)
		return folder.Text, folder.Type
	}
	return b.Block.Value(i, column)
}
