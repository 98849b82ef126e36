// Package workbook turns the sheets of an xlsx workbook into text, for the reader
// of text to judge: a table into CSV, and drawn grids into nine lines each.
//
// It parses the XML itself, since the small libraries for this take a sheet that
// is cut short for a whole one.
package workbook

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	mainPart = "xl/workbook.xml"
	// maxStrings bounds the workbook's table of strings, which is held in memory.
	// A million puzzles and their solutions take 160 MiB.
	maxStrings = 512 << 20
	// Beyond freeStrings it may be maxRatio times its packed size.
	freeStrings = 16 << 20
	maxRatio    = 100
	maxSheets   = 10_000
	chunkSize   = 1 << 20
)

// Is reports whether the members of a zip archive are those of a workbook.
func Is(files []*zip.File) bool {
	return slices.ContainsFunc(files, func(f *zip.File) bool { return strings.EqualFold(f.Name, mainPart) })
}

// A Book is an open workbook.
type Book struct {
	Sheets []Sheet
	// strings are those that cells refer to by number. They lie in chunks.
	strings [][]byte
}

// A Sheet is a sheet of cells.
type Sheet struct {
	Name string
	File *zip.File
}

// Open lists the sheets of a workbook, and loads its strings.
func Open(files []*zip.File) (*Book, error) {
	b := new(Book)
	parts := map[string]*zip.File{} // by name, in lower case
	for _, file := range slices.Backward(files) {
		parts[strings.ToLower(file.Name)] = file
	}
	sheets := map[string]*zip.File{} // by id
	var stringTable *zip.File
	err := eachElement(parts["xl/_rels/workbook.xml.rels"], "Relationship", func(e xml.StartElement) error {
		kind, target := path.Base(attribute(e, "Type")), attribute(e, "Target")
		if kind != "worksheet" && kind != "sharedStrings" {
			return nil
		}
		if !path.IsAbs(target) {
			target = path.Join("/xl", target)
		}
		switch file := parts[strings.ToLower(target[1:])]; {
		case file == nil && kind == "worksheet":
			return damaged("it lacks its part %.60q", target)
		case len(sheets) == maxSheets:
			return errManySheets
		case kind == "worksheet":
			sheets[attribute(e, "Id")] = file
		default:
			stringTable = file
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = eachElement(parts[mainPart], "sheet", func(e xml.StartElement) error {
		if id := attribute(e, "id"); sheets[id] != nil { // and not a chart
			b.Sheets = append(b.Sheets, Sheet{attribute(e, "name"), sheets[id]})
			delete(sheets, id)
		}
		return nil
	})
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
