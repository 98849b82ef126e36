package input

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
)

// A State is what a stream reads and how far it has come. Checkpoints and
// manifests store it.
type State struct {
	Inputs    []FileState `json:"inputs"`
	Malformed Malformed   `json:"malformed"`
}

// A FileState is one file's share of a [State].
type FileState struct {
	results.Input
	Identity
	// CountLine, if not 0, is the line that says that there are Count records.
	CountLine int64 `json:"count_line,omitempty"`
	Count     int64 `json:"count,omitempty"`

	Rows int64             `json:"rows"`
	Done datasets.Position `json:"done,omitzero"`
	Span *Span             `json:"span,omitempty"` // nil unless this is a shard that reads some of the file
}

// Records returns the number of records that are done.
func (s State) Records() (n int64) {
	for i := range s.Inputs {
		n += s.Inputs[i].Records
	}
	return n
}

// State returns the state after the last block that is done.
func (s *Stream) State() State {
	state := State{Inputs: make([]FileState, len(s.Files)), Malformed: s.malformed}
	for i, f := range s.Files {
		in := &state.Inputs[i]
		*in = FileState{Input: f.Input, Identity: f.identity, Rows: f.Rows, Done: f.done}
		in.Count, in.CountLine = f.Layout.DeclaredCount()
		if f.part != nil {
			in.Span = &f.part.Span
		}
	}
	return state
}

// Changed returns how the stream's files differ from those of an earlier state, or nil.
func (s *Stream) Changed(earlier State) error {
	if len(earlier.Inputs) != len(s.Files) {
		return fmt.Errorf("the earlier run read %s, not %d",
			human.Plural(len(earlier.Inputs), "file"), len(s.Files))
	}
	for i, f := range s.Files {
		was := earlier.Inputs[i]
		switch difference := f.identity.DiffersFrom(was.Identity); {
		case was.Name != AsStored(f.Name):
			return fmt.Errorf("the earlier run read %s, not %s", was.Name, f.Name)
		case difference != "":
			return fmt.Errorf("%s has changed (%s)", f.Name, difference)
		case !f.identity.Modified.Equal(was.Modified):
			return fmt.Errorf("%s may have changed (it was modified at %s, not %s)",
				f.Name, f.identity.Modified.Format(time.RFC3339Nano),
				was.Modified.Format(time.RFC3339Nano))
		}
	}
	return nil
}

// AsStored returns text as it comes back from JSON, which holds only UTF-8.
func AsStored(text string) string { return string([]rune(text)) }

// Restore goes on from an earlier state that has not [Stream.Changed], and
// repeats its warnings. If that run had finished, nothing is left to read.
func (s *Stream) Restore(earlier State, finished bool) {
	for i, f := range s.Files {
		was := earlier.Inputs[i]
		f.Records = was.Records
		f.Skipped = was.Skipped
		f.Rows = was.Rows
		f.done = was.Done
		f.resumeAt = was.Done
		if at := slices.Index(s.unread, f); at >= 0 && was.Done.Offset > 0 {
			s.unread = s.unread[at:]
		}
	}
	if finished {
		s.unread = nil
	}
	s.origin, s.malformed = -1, earlier.Malformed
	for _, fault := range s.malformed.First {
		s.warnOf(fault)
	}
}

// Key stands for the file in totals that are stored. A name would not do: one
// can be given twice, and shards may know a file by different ones.
func (f *File) Key() string { return f.key }

// Index returns the index of the file that has a key, if it is among so many files.
func Index(key string, files int) (int, bool) {
	i, err := strconv.Atoi(key)
	return i, err == nil && 0 <= i && i < files
}
