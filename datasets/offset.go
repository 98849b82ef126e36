package datasets

// PuzzleOffset returns what the file adds to each cell of its puzzles; see [Options.CellOffset].
func (l *Layout) PuzzleOffset() int { return l.found.Formats.Of(l.found.Puzzle).Offset }
