package tabular

// A Part is one of the outermost columns of a file, as it lies in the rows of
// [Rows.AppendRow]. Its values can go to another file of that kind in their own type.
type Part interface {
	Name() string
	// Matches reports whether two parts have one type.
	Matches(other Part) bool
	// AppendFrom appends the part's value in a row.
	AppendFrom(dst, row []byte) []byte
	// AppendValue appends a new value, which is a null if text is empty. It fails if the
	// type has no room for it. Text is a scalar, a list of triples of numbers, or a digit
	// for each number of a list, with a point for 0.
	AppendValue(dst, text []byte) (_ []byte, ok bool)
	// InCopy returns the part for a copy of its file, which keeps what that notes beside
	// its rows, such as pandas' index or a seed.
	InCopy() Part
}

// Parted is what [Schema.NewWriter] returns, if the rows that it takes have parts.
type Parted interface {
	Parts() []Part
}

// Partial is what [Schema.NewWriter] returns, if the file may hold more than it writes.
type Partial interface {
	// LeftOut names that.
	LeftOut() []string
}
