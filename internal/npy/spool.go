package npy

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"strconv"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/outfile"
)

// A spoolWriter keeps arrays in temporary files until their length is known.
type spoolWriter struct {
	layouts []Layout
	// finish takes each array, with its header.
	finish func(arrays []opener) error
	// These are of the archive that it copies.
	notes   []note
	leftOut []string

	arrays []spooledArray
	rows   int64
}

// An opener reads an array from its start, as often as it is called.
type opener func() io.Reader

type spooledArray struct {
	file    *os.File
	buffer  *bufio.Writer
	rowSize int
	longest int // of its strings, in characters
}

func (w *spoolWriter) start() error {
	for _, layout := range w.layouts[len(w.arrays):] {
		file, err := outfile.Scratch()
		if err != nil {
			return err
		}
		w.arrays = append(w.arrays, spooledArray{
			file, bufio.NewWriterSize(file, 64<<10), layout.rowSize(), 1,
		})
	}
	return nil
}

func (w *spoolWriter) Write(rows []byte) (int, error) {
	if err := w.start(); err != nil {
		return 0, err
	}
	for rest := rows; len(rest) > 0; w.rows++ {
		for i := range w.arrays {
			a, isText := &w.arrays[i], w.layouts[i].itemSize == 0
			size := int64(a.rowSize)
			if isText {
				size = TextHead
				if len(rest) >= TextHead {
					size += int64(binary.LittleEndian.Uint32(rest))
				}
			}
			if int64(len(rest)) < size {
				return 0, io.ErrUnexpectedEOF
			}
			if isText && int(size)-TextHead > a.longest {
				a.longest = max(a.longest, utf8.RuneCount(rest[TextHead:size]))
			}
			if _, err := a.buffer.Write(rest[:size]); err != nil {
				return 0, err
			}
			rest = rest[size:]
		}
	}
	return len(rows), nil
}

func (w *spoolWriter) Close() error {
	if err := w.start(); err != nil {
		return err
	}
	var arrays []opener
	for i, a := range w.arrays {
		defer a.file.Close()
		if err := a.buffer.Flush(); err != nil {
			return err
		}
		arrays = append(arrays, func() io.Reader { return a.open(w.layouts[i], w.rows) })
	}
	return w.finish(arrays)
}

func (a *spooledArray) open(layout Layout, rows int64) io.Reader {
	var data io.Reader = io.NewSectionReader(a.file, 0, math.MaxInt64)
	if layout.itemSize == 0 {
		layout = NewLayout(layout.name, "<U"+strconv.Itoa(a.longest))
		data = &widener{texts: bufio.NewReader(data), element: make([]byte, 4*a.longest)}
	}
	return io.MultiReader(bytes.NewReader(layout.header(rows)), data)
}

// A widener turns what [AppendText] has appended into strings of one size.
type widener struct {
	texts               *bufio.Reader
	text, element, left []byte
}

func (w *widener) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if len(w.left) == 0 {
			w.text = resize(w.text, TextHead)
			if _, err := io.ReadFull(w.texts, w.text); err != nil {
				return n, err
			}
			w.text = resize(w.text, int(binary.LittleEndian.Uint32(w.text)))
			if err := readFull(w.texts, w.text); err != nil {
				return n, err
			}
			scalar{kind: 'U', order: binary.LittleEndian}.putText(w.element, w.text)
			w.left = w.element
		}
		copied := copy(p[n:], w.left)
		n, w.left = n+copied, w.left[copied:]
	}
	return n, nil
}
