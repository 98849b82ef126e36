package files

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/tabular"
)

// nullValue is what Hive, Spark, pyarrow and DuckDB call the folder of a null.
const nullValue = "__HIVE_DEFAULT_PARTITION__"

// Partition returns the columns that the file's folders give it, as in
// "level=hard/part-0.csv".
func (f *File) Partition() []tabular.Constant { return f.partition }

// setPartitions gives each file the columns that its folders name. One is of
// integers if all the files agree, so that neither 007 nor any other value changes.
func setPartitions(files []*File) {
	isText := map[string]bool{}
	for _, f := range files {
		if f.role == ignored {
			continue
		}
		f.partition = partitionOf(f.Name)
		for _, column := range f.partition {
			if column.Text != nil && !isInteger(string(column.Text)) {
				isText[column.Name] = true
			}
		}
	}
	for _, f := range files {
		for i, column := range f.partition {
			if !isText[column.Name] {
				f.partition[i].Type = tabular.Integer
			}
		}
	}
}

// partitionOf reads the folders of a path. Of two with one key, the inner counts.
func partitionOf(path string) (columns []tabular.Constant) {
	folders := strings.Split(filepath.ToSlash(path), "/")
	for _, folder := range folders[:len(folders)-1] {
		key, value, ok := strings.Cut(folder, "=")
		if !ok || key == "" || strings.Contains(value, "=") {
			continue
		}
		column := tabular.Constant{Name: unescape(key)}
		if value != nullValue {
			column.Text = []byte(unescape(value))
		}
		columns = slices.DeleteFunc(columns, func(c tabular.Constant) bool {
			return c.Name == column.Name
		})
		columns = append(columns, column)
	}
	return columns
}

// unescape reads "very%20hard". What is no such escape, as in "50%", stays.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func isInteger(text string) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	return err == nil && strconv.FormatInt(n, 10) == text
}
