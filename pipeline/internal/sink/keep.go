package sink

// Keep ends an unfinished output whose rows are worth having, and returns where
// they are. It stands in for Close.
func (s *Sink) Keep() (where string, err error) { return s.file.Keep() }
