package input

import (
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
)

// MaxWarnings is how many malformed records are named. The rest are counted.
const MaxWarnings = 20

// Malformed counts the malformed records of a stream, and holds the first of them.
type Malformed struct {
	Count int64   `json:"count"`
	First []Fault `json:"first,omitempty"`
}

// A Fault is a malformed record.
type Fault struct {
	Input int    `json:"input"` // the index of its file
	Line  int64  `json:"line"`
	Cause string `json:"cause"`
}

// Warning words the fault, given the name of its file.
func (f Fault) Warning(name string) string { return fmt.Sprintf("%s:%d: %s", name, f.Line, f.Cause) }

// WarnMalformed names the block's malformed records, up to the first 20 of the stream.
func (s *Stream) WarnMalformed(b *Block) {
	if len(b.Records) == b.NumPuzzles() {
		return
	}
	for i := range b.Records {
		record := &b.Records[i]
		if record.Err == nil {
			continue
		}
		s.malformed.Count++
		if s.malformed.Count <= MaxWarnings {
			fault := Fault{b.File.Index, record.Line, record.Err.Error()}
			s.malformed.First = append(s.malformed.First, fault)
			s.warnOf(fault)
		}
	}
}

func (s *Stream) warnOf(fault Fault) {
	f := s.Files[fault.Input]
	s.Warn(fault.Warning(f.Name) + s.LineNote(f))
}

// Finish gives the warnings that need the whole input to have been read.
func (s *Stream) Finish() {
	state := s.State()
	if s.isShard() {
		state.Inputs = nil // no shard can judge a count line
	}
	for _, warning := range state.LastWarnings() {
		s.Warn(warning)
	}
}

// LastWarnings returns the warnings that need the whole input to have been read.
func (s State) LastWarnings() (warnings []string) {
	if n := s.Malformed.Count; n > MaxWarnings {
		more := human.Plural(n-MaxWarnings, "more malformed record")
		warnings = append(warnings, fmt.Sprintf("and %s (%s in all)", more, human.Count(n)))
	}
	for _, f := range s.Inputs {
		isFinding := f.Records < f.Promised
		if f.CountLine > 0 && f.Count != f.Records && !isFinding {
			warnings = append(warnings,
				fmt.Sprintf("%s:%d: the count line says %d, but the file holds %s",
					f.Name, f.CountLine, f.Count, human.Plural(f.Records, "record")))
		}
	}
	return warnings
}

// Warn passes a message to the source's Warn, if it has one.
func (s *Stream) Warn(message string) {
	if s.source.Warn != nil {
		s.source.Warn(message)
	}
}

// Warnf is [Stream.Warn] with a format.
func (s *Stream) Warnf(format string, args ...any) { s.Warn(fmt.Sprintf(format, args...)) }
