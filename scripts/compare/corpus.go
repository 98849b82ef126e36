package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// read returns the puzzles of a file of the corpus.
func (c *comparison) read(name string) ([]solver.Grid, error) {
	file, err := os.Open(filepath.Join(c.corpus, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := datasets.NewReader(file, file.Name(), datasets.Options{})
	if err != nil {
		return nil, err
	}
	defer reader.Close()

	var puzzles []solver.Grid
	var block datasets.Block
	for {
		if err := reader.Read(&block, 4096); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		block.Parse()
		for _, record := range block.Records {
			if record.Err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file.Name(), record.Line, record.Err)
			}
		}
		puzzles = append(puzzles, block.Puzzles...)
	}
	if len(puzzles) == 0 {
		return nil, fmt.Errorf("%s: no puzzles", file.Name())
	}
	return puzzles, nil
}

// write saves copies of the puzzles in the one layout that all contenders read:
// a line each, with dots for blanks. It returns the path.
func (c *comparison) write(puzzles []solver.Grid, copies int) (string, error) {
	var text []byte
	for i := range puzzles {
		text = append(puzzles[i].Append(text, '.'), '\n')
	}
	path := filepath.Join(c.scratch, "puzzles.txt")
	return path, os.WriteFile(path, bytes.Repeat(text, copies), 0o600)
}
