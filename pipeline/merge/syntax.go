package merge

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/internal/safetext"
)

var errBadRow = errors.New("a row is not as gridmill writes it")

// A syntax is as much of a shard's format as it takes to find each row, and its
// file and line. All other bytes are copied as they are. Those two stand before
// any kept cell, and of the cells around them only the file and the steps hold separators.
type syntax struct {
	format    string
	separator byte
	columns   []string // up to the last of file and line
	header    bool
}

func newSyntax(p *part) syntax {
	flags := p.rowFlags()
	s := syntax{format: flags["format"], separator: ',', columns: strings.Split(flags["columns"], ",")}
	if p.Command == "check" {
		s.columns = []string{"file", "line"}
	}
	s.columns = s.columns[:1+max(slices.Index(s.columns, "file"), slices.Index(s.columns, "line"))]
	s.header = s.isTable() && !flags.Has("no-header")
	switch s.format {
	case "tsv":
		s.separator = '\t'
	case "text":
		s.separator = ':'
	}
	return s
}

func (s *syntax) isTable() bool { return s.format == "csv" || s.format == "tsv" }

// A rebase turns a shard's rows for one file into a single run's.
type rebase struct {
	lines  int64  // to add to each line
	file   []byte // the cell to write for the file, or nil to leave it
	colons int    // in the name that the shard gave it, which text does not quote
}

func (s *syntax) newRebase(lines int64, from, to string) rebase {
	by := rebase{lines: lines, colons: strings.Count(from, ":")}
	switch {
	case from == to:
	case s.isTable():
		by.file = safetext.AppendCell(nil, []byte(to), s.separator)
	case s.format == "jsonl":
		by.file = safetext.AppendJSON(nil, []byte(to))
	default:
		by.file = []byte(safetext.Terminal(to))
	}
	return by
}

// appendRebased appends a row, which has its line end.
func (s *syntax) appendRebased(dst, row []byte, by *rebase) ([]byte, error) {
	for _, column := range s.columns {
		start, skip := 0, 0
		if s.format == "jsonl" {
			start = bytes.IndexByte(row, ':') + 1
		} else if s.format == "text" && column == "file" {
			skip = by.colons
		}
		end := start + s.cellSize(row[start:], skip)
		if end >= len(row) {
			return dst, errBadRow
		}
		switch {
		case column == "line":
			line, err := strconv.ParseInt(string(row[start:end]), 10, 64)
			if err != nil {
				return dst, errBadRow
			}
			dst = strconv.AppendInt(append(dst, row[:start]...), line+by.lines, 10)
		case column == "file" && by.file != nil:
			dst = append(append(dst, row[:start]...), by.file...)
		default:
			dst = append(dst, row[:end]...)
		}
		dst = append(dst, row[end])
		row = row[end+1:]
	}
	return append(dst, row...), nil
}

// cellSize returns the length of the cell that starts text, with its quotes,
// and that holds skip separators outside them.
func (s *syntax) cellSize(text []byte, skip int) int {
	end, json := 0, s.format == "jsonl"
	switch {
	case json && bytes.HasPrefix(text, []byte("[[")): // the steps
		end = bytes.Index(text, []byte("]]"))
	case len(text) == 0 || text[0] != '"':
	case json:
		end = quoted.StringEnd(text, 0)
	case s.isTable():
		end = quoted.CellEnd(text, 0)
	}
	for ; 0 <= end && end < len(text); end++ {
		c := text[end]
		closesObject := json && c == '}'
		if c != s.separator && c != '\n' && !closesObject {
			continue
		}
		if skip == 0 {
			return end
		}
		skip--
	}
	return len(text)
}

// forTerminal spells out the control characters in a row's cells.
func (s *syntax) forTerminal(row []byte) []byte {
	cells := strings.Split(string(row[:len(row)-1]), string(s.separator))
	for i := range cells {
		cells[i] = safetext.Terminal(cells[i])
	}
	return []byte(strings.Join(cells, string(s.separator)) + "\n")
}
