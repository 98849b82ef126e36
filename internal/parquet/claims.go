package parquet

import (
	"bufio"
	"fmt"
	"io"
	"runtime"

	"github.com/parquet-go/parquet-go/format"
)

const (
	// maxPages bounds the pages and dictionaries of all columns that are in
	// memory at once. Most writers make pages of 1 MiB, and some of hundreds.
	maxPages = 1 << 30
	// A page of over freePage bytes is believed only if the footer agrees. No ratio
	// would do: a prompt that is the same in every row shrinks to next to nothing.
	freePage = 16 << 20
)

var errLargePages = fmt.Errorf("its pages take over %d GiB at once, which is the limit; "+
	"write it with smaller pages", maxPages>>30)

// Claims go through the headers of a chunk's pages just ahead of the library. That
// allocates whatever a header claims, and no recover catches a lack of memory.
type claims struct {
	file       *file
	at, end    int64
	unpacked   int64 // the size of the chunk, as the footer has it
	in         *bufio.Reader
	page       int64 // the memory that is counted for the last page
	dictionary int64 // and for the dictionary
	large      bool  // a page since the last collection has been over freePage
}

func newClaims(f *file, meta *format.ColumnMetaData) claims {
	start := chunkStart(meta)
	return claims{
		file: f, at: start, end: start + meta.TotalCompressedSize,
		unpacked: meta.TotalUncompressedSize, in: bufio.NewReaderSize(nil, 256),
	}
}

func (c *claims) release() { c.file.pages -= c.page + c.dictionary }

// collect frees what the library has used to read a large page, such as its packed
// bytes. That would wait in a pool, and let the heap grow by twice its size.
func (c *claims) collect() {
	if c.large {
		c.large = false
		runtime.GC()
		runtime.GC() // a pool outlasts one collection
	}
}

// checkNext checks the next page of data, and any dictionary before it. The chunk
// has so many levels left. It returns how many the page claims.
func (c *claims) checkNext(levels int64) (int64, error) {
	for {
		header, err := c.readHeader()
		if err != nil {
			return 0, err
		}
		size := int64(header.UncompressedPageSize)
		values := int64(max(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues))
		switch {
		case values > levels || int64(header.DictionaryPageHeader.V.NumValues) > 8*size:
			return 0, damaged("a page claims more values than its column has")
		case size > max(freePage, c.unpacked):
			return 0, damaged("a page claims to unpack to more than its whole column")
		}
		c.release()
		c.large = c.large || size > freePage
		if header.Type == format.DictionaryPage {
			c.dictionary = size
		} else {
			c.page = max(size, values)
		}
		c.file.pages += c.page + c.dictionary
		if c.file.pages > maxPages {
			return 0, errLargePages
		}
		if header.Type != format.DictionaryPage {
			return values, nil
		}
	}
}

// readHeader reads the header of a page, and goes past the page.
func (c *claims) readHeader() (*format.PageHeader, error) {
	if c.at == c.end {
		return nil, errFewValues
	}
	rest := io.NewSectionReader(c.file, c.at, c.end-c.at)
	c.in.Reset(rest)
	header := new(format.PageHeader)
	if err := decodeThrift(c.in, header); err != nil {
		return nil, damaged("the header of a page cannot be read (%s)", brief(err))
	}
	read, _ := rest.Seek(0, io.SeekCurrent) // cannot fail
	c.at += read - int64(c.in.Buffered()) + int64(header.CompressedPageSize)
	if header.CompressedPageSize < 0 || header.UncompressedPageSize < 0 || c.at > c.end {
		return nil, damaged("a page claims more bytes than its column has")
	}
	return header, nil
}
