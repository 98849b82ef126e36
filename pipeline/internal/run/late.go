package run

// RefuseLateColumns returns a check for a job that keeps all columns in its own way.
// That fails on a record which has more of them than the head of its file.
func (r *Run) RefuseLateColumns() func(*Record) error {
	widths := r.widths()
	return func(record *Record) error {
		if record.Puzzle != nil && widths.exceededBy(record) {
			return record.Locate(errLateColumn)
		}
		return nil
	}
}
