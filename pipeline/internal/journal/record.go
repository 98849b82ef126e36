package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
)

// A Kind is one of the files that stand beside an output and hold a [Record].
type Kind struct {
	Suffix string
	header stored.Header
}

// The kinds. Each version of a format has a sample in the testdata of package
// pipeline or merge.
var (
	Checkpoint = Kind{".checkpoint", stored.Header{Format: "gridmill-checkpoint", Version: 1}}
	// Synced is an older checkpoint, whose rows the disk is known to hold.
	Synced   = Kind{".checkpoint.synced", Checkpoint.header}
	Manifest = Kind{".manifest", stored.Header{Format: "gridmill-manifest", Version: 1}}
)

// A Record says what a run was asked to do, and what it has done.
type Record struct {
	Command  string `json:"command"`
	Shard    string `json:"shard,omitempty"`
	Flags    Flags  `json:"flags"`
	Revision int    `json:"revision,omitempty"` // see [Job]
	Finished bool   `json:"finished"`
	input.State
	Output sink.Mark       `json:"output"`
	Wall   time.Duration   `json:"wall_ns"`
	Totals json.RawMessage `json:"totals"` // the command's own
}

// An envelope is a record as it is stored. The checksum is that of the record's
// text without white space, so it holds whatever fields a release knows.
type envelope struct {
	stored.Header
	Checksum stored.Sum      `json:"checksum"`
	Record   json.RawMessage `json:"run"`
}

// Path returns where the file of this kind is for an output.
func (k Kind) Path(output string) string { return outfile.Beside(output, k.Suffix) }

// Read returns the record beside an output. Its errors begin with the file's name.
func (k Kind) Read(output string) (*Record, error) {
	data, err := os.ReadFile(k.Path(output))
	var record *Record
	if err == nil {
		record, err = k.decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", k.Path(output), advice.WithoutPath(err))
	}
	return record, nil
}

func (k Kind) decode(data []byte) (*Record, error) {
	if !json.Valid(data) {
		return nil, errors.New("damaged (it is not whole JSON)")
	}
	if err := k.header.Check(data); err != nil {
		return nil, err
	}
	var (
		sealed  envelope
		compact bytes.Buffer
		record  Record
	)
	readable := json.Unmarshal(data, &sealed) == nil && json.Compact(&compact, sealed.Record) == nil
	if !readable || stored.SumOf(compact.Bytes()) != sealed.Checksum {
		return nil, errors.New("damaged (it does not match its checksum)")
	}
	if err := json.Unmarshal(sealed.Record, &record); err != nil {
		return nil, fmt.Errorf("damaged (%w)", err)
	}
	return &record, nil
}

// write replaces the file beside an output with a record that has been marshalled.
func (k Kind) write(output string, record json.RawMessage, sync bool) error {
	// A run that has been interrupted still writes one.
	file, err := outfile.Create(context.Background(), k.Path(output), nil)
	if err != nil {
		return err
	}
	defer file.Discard()
	sealed := envelope{k.header, stored.SumOf(record), record}
	if k == Manifest {
		err = stored.Write(file, sealed)
	} else {
		err = json.NewEncoder(file).Encode(sealed) // laying it out for people costs many times as much
	}
	if err == nil && sync {
		err = file.Sync()
	}
	if err != nil {
		return err
	}
	return file.Commit()
}

// remove removes the file beside an output, also one that is half written. One
// that stays does no harm, since it is checked against the rows before any use.
func (k Kind) remove(output string) {
	_ = os.Remove(k.Path(output))
	_ = os.Remove(k.Path(output) + outfile.PartialSuffix)
}
