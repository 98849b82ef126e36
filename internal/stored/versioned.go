// Package stored lets a later run tell what it opens. It heads the JSON files that users
// keep with a format's name and version, and tells changed bytes from the original ones.
package stored

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"

	"github.com/gridmill/gridmill/internal/safetext"
)

// A Header is embedded as the first field of a stored value.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Check refuses data unless it is in h's format, at h's version or an earlier one.
func (h Header) Check(data []byte) error {
	var got Header
	switch err := json.Unmarshal(data, &got); {
	case err != nil:
		return fmt.Errorf("not a whole %s file: %w", h.Format, err)
	case got.Format != h.Format || got.Version < 1:
		return fmt.Errorf("not a %s file", h.Format)
	case got.Version > h.Version:
		return fmt.Errorf("%s version %d is newer than this gridmill reads (%d); upgrade gridmill",
			h.Format, got.Version, h.Version)
	}
	return nil
}

// Read reads all of r as a T, if h's [Header.Check] accepts it. Noun names a T in errors.
func Read[T any](r io.Reader, h Header, noun string) (*T, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	if err := h.Check(data); err != nil {
		return nil, err
	}
	value := new(T)
	if err := json.Unmarshal(data, value); err != nil {
		return nil, fmt.Errorf("damaged %s: %w", noun, err)
	}
	return value, nil
}

// pair matches an indented array of two numbers. No string can match it, since
// JSON escapes their line ends.
var pair = regexp.MustCompile(`\[\n\s*(\d+),\n\s*(\d+)\n\s*\]`)

// Write writes value as indented JSON, with each histogram bucket on one line.
// It is safe for a terminal.
func Write(w io.Writer, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(pair.ReplaceAll(safetext.JSON(data), []byte("[$1, $2]")), '\n'))
	return err
}
