package pipeline

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/input"
)

// absent stands for a kept column in a file that does not have it.
const absent = -1

// keptColumns are the input columns that are copied to the output.
type keptColumns struct {
	names   []string
	columns [][]int // for each file, the column that has each name
}

// findKept finds the columns that keep names. Every file must have each.
func findKept(keep []string, files []*input.File) (keptColumns, error) {
	if slices.Equal(keep, []string{"all"}) {
		return allColumns(files), nil
	}
	kept := keptColumns{columns: make([][]int, len(files))}
	for _, name := range keep {
		for i, f := range files {
			column, err := f.Layout.Column(name)
			if err != nil {
				return kept, fmt.Errorf("%s: --keep: %w", f.Name, err)
			}
			kept.columns[i] = append(kept.columns[i], column)
		}
		kept.names = append(kept.names, columnName(files[0], kept.columns[0][len(kept.names)]))
	}
	return kept, nil
}

// allColumns returns the columns of all files, matched by name. The second
// column of a name in one file matches the second in another.
func allColumns(files []*input.File) keptColumns {
	kept := keptColumns{columns: make([][]int, len(files))}
	for i, f := range files {
		for column := range f.Layout.Columns() {
			name, k := columnName(f, column), 0
			for k < len(kept.names) && (kept.names[k] != name || kept.columns[i][k] != absent) {
				k++
			}
			if k == len(kept.names) {
				kept.names = append(kept.names, name)
				for other := range files {
					kept.columns[other] = append(kept.columns[other], absent)
				}
			}
			kept.columns[i][k] = column
		}
	}
	return kept
}

// columnName names a column, also one whose header cell is empty or missing.
func columnName(f *input.File, column int) string {
	if names := f.Layout.Columns(); column < len(names) && names[column] != "" {
		return names[column]
	}
	return fmt.Sprintf("column%d", column+1)
}
