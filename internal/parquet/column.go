package parquet

import (
	"bytes"
	"errors"
	"io"
	"slices"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// A column reads the chunks of one leaf. It shares no state with the others but
// the count of their memory, so any of them can be left unread.
type column struct {
	leaf   *node
	unread bool

	meta   *format.ColumnMetaData // of the open chunk
	pages  pq.Pages
	claims claims
	// inChunk counts the levels in the pages that are still to be read, and
	// inPage those of this one that are still to be taken.
	inChunk int64
	inPage  int

	// These lie in page, which is ours until it is released.
	page     pq.Page
	rep, def []byte
	values   pageValues
}

// start goes to the first row of a group.
func (c *column) start(f *file, group int) error {
	meta := &f.footer.RowGroups[group].Columns[c.leaf.first].MetaData
	if c.page != nil && c.meta == meta && c.inChunk+c.page.NumValues() == meta.NumValues {
		c.enterPage() // detection has read it, and it may be large
		return nil
	}
	c.close()
	chunk, err := f.chunk(group, c.leaf)
	if err != nil {
		return err
	}
	c.meta, c.pages, c.claims = meta, chunk.Pages(), newClaims(f, meta)
	c.inChunk, c.inPage = meta.NumValues, 0
	return nil
}

func (c *column) close() {
	if c.pages != nil {
		pq.Release(c.page)
		c.pages.Close()
		c.claims.release()
	}
	*c = column{leaf: c.leaf, unread: c.unread}
}

func (c *column) isDone() bool { return c.inChunk == 0 && c.inPage == 0 }

// read appends so many rows to v. A row of a list may go on in the next page.
func (c *column) read(v *vector, rows int) error {
	for started := 0; started < rows || c.leaf.rep > 0 && !c.isDone(); {
		for c.inPage == 0 {
			if err := c.nextPage(); err != nil {
				return err
			}
		}
		if c.leaf.rep > 0 && started == 0 && c.rep[0] != 0 {
			return damaged("its first value is in no row")
		}
		levels, starts := c.measure(rows - started)
		if levels == 0 {
			return nil
		}
		started += starts
		if err := c.take(v, levels); err != nil {
			return err
		}
	}
	return nil
}

// measure returns how many of the page's levels can be taken without starting
// more than so many rows, and how many they start.
func (c *column) measure(rows int) (levels, starts int) {
	if c.leaf.rep == 0 {
		return min(rows, c.inPage), min(rows, c.inPage)
	}
	for {
		next := bytes.IndexByte(c.rep[levels:], 0)
		switch {
		case next < 0:
			return len(c.rep), starts
		case starts == rows:
			return levels + next, starts
		}
		levels += next + 1
		starts++
	}
}

// take appends n levels to v, and the values that go with them.
func (c *column) take(v *vector, n int) error {
	if n > maxVector {
		return errLargeRow
	}
	c.inPage -= n
	if c.leaf.rep > 0 {
		v.rep = append(v.rep, c.rep[:n]...)
		c.rep = c.rep[n:]
	}
	if c.leaf.def > 0 {
		def := c.def[:n]
		v.def = append(v.def, def...)
		c.def = c.def[n:]
		n = bytes.Count(def, []byte{c.leaf.def})
	}
	if int64(v.size())+int64(n)*int64(c.leaf.width) > maxVector {
		return errLargeRow
	}
	return c.values.appendTo(v, n)
}

// nextPage reads a page, which may be one without levels.
func (c *column) nextPage() error {
	if c.inChunk == 0 {
		return errFewValues
	}
	pq.Release(c.page)
	c.page = nil
	levels, err := c.claims.checkNext(c.inChunk)
	if err != nil {
		return err
	} else if levels == 0 {
		c.skipEmptyPage()
		return nil
	}
	page, err := c.pages.ReadPage()
	if errors.Is(err, io.EOF) {
		return errFewValues
	} else if err != nil {
		return damaged("a page cannot be read (%s)", brief(err))
	}
	c.page = page
	c.claims.collect()
	c.inChunk -= page.NumValues()
	c.enterPage()
	if !areLevels(c.rep, c.inPage, c.leaf.rep) || !areLevels(c.def, c.inPage, c.leaf.def) {
		c.close()
		return damaged("the levels of a page are out of range")
	}
	return nil
}

func (c *column) enterPage() {
	c.rep, c.def = c.page.RepetitionLevels(), c.page.DefinitionLevels()
	c.inPage, c.values = int(c.page.NumValues()), valuesOf(c.page, c.leaf)
}

// skipEmptyPage passes a page without levels, which pyarrow writes among lists.
// The library reads past it, and in version 2 of pages then panics.
func (c *column) skipEmptyPage() {
	defer func() { _ = recover() }()
	page, _ := c.pages.ReadPage() // any fault comes again with the next page
	pq.Release(page)
}

// areLevels reports whether a page has n levels, none above the highest. The
// workers rely on that, and no recover guards them.
func areLevels(levels []byte, n int, highest uint8) bool {
	if highest == 0 || n == 0 {
		return true
	}
	// Counting is the quicker for the usual page, which has no null or only flat lists.
	count := bytes.Count(levels, []byte{highest}) + bytes.Count(levels, []byte{0})
	return len(levels) == n && (count == n || slices.Max(levels) <= highest)
}
