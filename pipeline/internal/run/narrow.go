package run

// ReadOnlyFor says that the job asks its records for no more than the puzzle and what
// some rows keep. The other columns of a Parquet file then stay unread.
func (r *Run) ReadOnlyFor(rows *Rows) {
	for _, f := range r.Stream.Files {
		var columns []int
		for i := range rows.kept {
			columns = append(columns, rows.kept[i].Column(f))
		}
		f.Narrow(columns...)
	}
}
