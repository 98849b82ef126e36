// Package workbook turns the sheets of an xlsx workbook into text, for the reader
// of text to judge: a table into CSV, and drawn grids into nine lines each.
//
// It parses the XML itself, since excelize and xlsxreader take a sheet that is
// cut short for a whole one.
package workbook

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	usualMain = "xl/workbook.xml"
	// maxStrings bounds the workbook's table of strings, which is held in memory.
	// A million puzzles and their solutions take 160 MiB.
	maxStrings = 512 << 20
	// Beyond freeStrings it may be maxRatio times its packed size.
	freeStrings = 16 << 20
	maxRatio    = 100
	maxSheets   = 10_000
	chunkSize   = 1 << 20
)

// ErrNone says that a zip archive is no workbook.
var ErrNone = errors.New("it is no workbook")

// A Book is an open workbook.
type Book struct {
	Sheets []Sheet
	// strings are those that cells refer to by number. They lie in chunks.
	strings [][]byte
	// dateStyles says which styles are those of dates, and from1904 where those count from.
	dateStyles []bool
	from1904   bool
}

// A Sheet is a sheet of cells.
type Sheet struct {
	Name string
	File *zip.File
}

// parts are the members of a workbook's archive, by their paths in lower case.
type parts map[string]*zip.File

func (p parts) find(name string) *zip.File { return p[strings.ToLower(path.Join("/", name))] }

// eachRelation lists what a part refers to. The part "" is the archive itself.
func (p parts) eachRelation(part string, do func(id, kind, target string) error) error {
	folder, base := path.Split(part)
	return eachElement(p.find(folder+"_rels/"+base+".rels"), "Relationship", func(e xml.StartElement) error {
		target := attribute(e, "Target")
		if !path.IsAbs(target) {
			target = path.Join("/", folder, target)
		}
		return do(attribute(e, "Id"), path.Base(attribute(e, "Type")), target)
	})
}

// main returns the path of the part that lists the sheets.
func (p parts) main() (main string, err error) {
	if p.find(usualMain) != nil {
		return usualMain, nil
	}
	if p.find("_rels/.rels") == nil {
		return "", ErrNone
	}
	err = p.eachRelation("", func(_, kind, target string) error {
		if kind == "officeDocument" {
			main = target
		}
		return nil
	})
	if err == nil && rootOf(p.find(main)) != "workbook" {
		err = ErrNone
	}
	return main, err
}

// Open lists the sheets of a workbook, and loads its strings. For the members of
// any other zip archive it returns [ErrNone].
func Open(files []*zip.File) (*Book, error) {
	p := parts{}
	for _, file := range slices.Backward(files) {
		p[strings.ToLower(path.Join("/", file.Name))] = file
	}
	main, err := p.main()
	if err != nil {
		return nil, err
	}
	sheets := map[string]*zip.File{} // by id
	var stringTable, styles *zip.File
	err = p.eachRelation(main, func(id, kind, target string) error {
		switch file := p.find(target); {
		case kind == "sharedStrings":
			stringTable = file
		case kind == "styles":
			styles = file
		case kind != "worksheet":
		case file == nil:
			return damaged("it lacks its part %.60q", target)
		case len(sheets) == maxSheets:
			return errManySheets
		default:
			sheets[id] = file
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	b := new(Book)
	err = eachElement(p.find(main), "sheet", func(e xml.StartElement) error {
		if id := attribute(e, "id"); sheets[id] != nil { // and not a chart
			b.Sheets = append(b.Sheets, Sheet{attribute(e, "name"), sheets[id]})
			delete(sheets, id)
		}
		return nil
	})
	if err == nil && styles != nil {
		err = cmp.Or(b.loadStyles(styles), eachElement(p.find(main), "workbookPr", func(e xml.StartElement) error {
			if from1904, err := strconv.ParseBool(attribute(e, "date1904")); err == nil {
				b.from1904 = from1904
			}
			return nil
		}))
	}
	if err == nil && stringTable != nil {
		err = b.loadStrings(stringTable)
	}
	return b, err
}

var (
	errManySheets  = fmt.Errorf("the workbook has over %d sheets, which is the limit", maxSheets)
	errManyStrings = fmt.Errorf("the workbook's strings unpack to over %d MiB or %d times their size, which is the limit; save it as CSV", maxStrings>>20, maxRatio)
)

func (b *Book) loadStrings(file *zip.File) error {
	const overhead = 48 // of each string in the table, while that grows
	if size := file.UncompressedSize64; size > maxStrings || size > freeStrings && size/maxRatio > file.CompressedSize64 {
		return errManyStrings
	}
	s, err := newScanner(file)
	if err != nil {
		return err
	}
	defer s.Close()
	var chunk, text []byte
	for size := 0; size <= maxStrings; size += len(text) + overhead {
		if _, found, err := s.find("si"); !found {
			return err
		}
		if text, err = s.appendText(text[:0], "t"); err != nil {
			return err
		}
		if len(text) > cap(chunk)-len(chunk) {
			chunk = make([]byte, 0, max(len(text), min(size, chunkSize)))
		}
		chunk = append(chunk, text...)
		b.strings = append(b.strings, chunk[len(chunk)-len(text):])
	}
	return errManyStrings
}
