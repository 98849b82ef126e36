package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"strings"
	"testing"
)

const sharedStrings = `<sst count="4000000000"><si><t>plain</t></si><si><r><t>ri</t></r><r><t>ch</t></r><rPh><t>no</t></rPh></si></sst>`

const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]0.0&quot; days&quot;"/><numFmt numFmtId="165" formatCode="d/m h:mm"/></numFmts>` +
	`<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="165"/></cellXfs></styleSheet>`

// textOf returns the text of a workbook's only sheet, or the error.
func textOf(t *testing.T, sheet, shared string) string { return textAt(t, usualMain, sheet, shared) }

func TestMainPartElsewhere(t *testing.T) {
	for _, main := range []string{"xl/workbook2.xml", "book.xml", "a/b/Book.xml"} {
		if got := textAt(t, main, sheetOf(`<row><c t="s"><v>0</v></c></row>`), sharedStrings); got != "plain\n" {
			t.Errorf("with the main part at %s, got %q", main, got)
		}
	}
}

func textAt(t *testing.T, main, sheet, shared string) string {
	folder, base := path.Split(main)
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="` + main + `"/></Relationships>`,
		main:          `<workbook><sheets><sheet name="Chart" r:id="c"/><sheet name="One" r:id="a"/></sheets></workbook>`,
		folder + "_rels/" + base + ".rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/one.xml"/>` +
			`<Relationship Type="x/styles" Target="/styles.xml"/><Relationship Id="b" Type="x/sharedStrings" Target="s.xml"/><Relationship Id="c" Type="x/chartsheet" Target="c.xml"/></Relationships>`,
		"styles.xml":     styles,
		"xl/one.xml":     sheet,
		folder + "s.xml": shared,
	} {
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = io.WriteString(part, content) // a buffer takes all
	}
	w.Close()
	archive, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	book, err := Open(archive.File)
	if err != nil {
		return err.Error()
	}
	r, err := book.Text(book.Sheets[0])
	if err != nil {
		return err.Error()
	}
	defer r.Close()
	text, err := io.ReadAll(io.LimitReader(r, 1<<16))
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func sheetOf(rows string) string { return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>" }

var tables = map[string]string{
	sheetOf(`<row><c s="0"><v>45351</v></c><c s="1"><v>45351</v></c><c s="2"><v>45351.52084490741</v></c><c s="2"><v>0.25</v></c></row>`):           "45351,2024-02-29,2024-02-29T12:30:01,06:00:00\n",
	sheetOf(`<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c r="D1" t="b"><v>1</v></c></row><row r="3"><c r="B3"><f>A1</f><v>12.0</v></c></row>`): "plain,rich,,true\n\n,12,,\n",
	sheetOf(`<x:row><x:c t="inlineStr"><is><r><t>a,"</t></r><r><t>b_x000D_</t></r></is></x:c></x:row>`):                                             "\"a,\"\"b\r\"\n",
	sheetOf(`<row><c><v>43` + strings.Repeat("0", 77) + `</v></c></row>`):                                                                           "4.3E+78\n",

	sheetOf(`<row><c t="s"><v>-1</v></c></row>`):     "the workbook is damaged: a cell refers to a string that it lacks",
	sheetOf(`<row r="2"/><row r="2"/>`):              "the workbook is damaged: its rows are out of order after row 2",
	sheetOf(`<row r="16000000"/>`):                   "row 16000000 follows over 1048576 empty rows, which is the limit",
	sheetOf(`<row><c r="ZZZZZZZZZZZZZZZZ1"/></row>`): "row 1 has over 16384 columns, which is the limit",
	sheetOf(`<row><c r="B1"/><c r="A1"/></row>`):     "the workbook is damaged: the cells of row 1 are out of order",
	sheetOf(`<row><c><v>8.3000000000000007</v></c><c><v>1.0999999999999999E-2</v></c><c><v>9007199254740993</v></c></row>`): "8.3,0.011,9007199254740993\n",
	sheetOf(`<row><c><f>LEN(B1)</f><v/></c><c t="str"><f>""</f><v/></c><c t="s"><v>0</v></c></row>`):                        "=LEN(B1),,plain\n",
	sheetOf(`<row><c><f t="shared" si="0"/></c></row><row><c t="str"><v>` + strings.Repeat(".", 81) + `</v></c></row>`):     "row 1, column 1: " + errUnsaved.Error(),
	`<worksheet><sheetData><row><c><v>12</v></c></row>`:                                                                     "the workbook is damaged: a part is cut short",
	sheetOf(`<row><c><v>` + strings.Repeat("1", 2*maxText) + `</v></c></row>`):                                              errLongText.Error(),
}

func TestTables(t *testing.T) {
	for sheet, want := range tables {
		if got := textOf(t, sheet, sharedStrings); got != want {
			t.Errorf("%.200s:\ngot  %q\nwant %q", sheet, got, want)
		}
	}
}

func TestStringsThatUnpackTooFarAreRefusedUnread(t *testing.T) {
	part := &zip.File{FileHeader: zip.FileHeader{CompressedSize64: 1 << 18, UncompressedSize64: 1 << 28}}
	if err := new(Book).loadStrings(part); !errors.Is(err, errManyStrings) {
		t.Errorf("got %v", err)
	}
}

// drawn returns the rows of a grid whose first cell is at a row and a column.
func drawn(grid string, top, left int, borders bool) (rows string) {
	size := int(math.Sqrt(float64(len(grid))))
	for r := range size {
		cells := ""
		for c, digit := range grid[size*r : size*r+size] {
			if at := fmt.Sprintf("%c%d", 'A'+left-1+c, top+r); digit != '.' {
				cells += fmt.Sprintf(`<c r="%s"><v>%c</v></c>`, at, digit)
			} else if borders {
				cells += fmt.Sprintf(`<c r="%s" s="1"/>`, at)
			}
		}
		if cells != "" {
			rows += fmt.Sprintf(`<row r="%d">%s</row>`, top+r, cells)
		}
	}
	return rows
}

// beside returns the rows of two grids with an empty column between them.
func beside(left, right string) (rows string) {
	for r := range 9 {
		rows += "<row>"
		for _, digit := range left[9*r:9*r+9] + "." + right[9*r:9*r+9] {
			rows += "<c><v>" + strings.Trim(string(digit), ".") + "</v></c>"
		}
		rows += "</row>"
	}
	return rows
}

func TestDrawnGrids(t *testing.T) {
	const (
		// The first has an empty row in its middle, and the second has empty edges.
		first  = "8..........36......7..9.2...5...7...............1...3...1....68..85...1..9....4.."
		four   = "1..4.4..2..3..2."
		six    = ".3.....2......13..4...5.....2......."
		twelve = "..1..3.....9.C9..4....A5.3..B.....8......9.5...A.68..A.......57A..6..3..8....B.......B..4.....6.17..3C.6..42..C...B.7.9..A.4...C..31.1...2A.8..6"
		second = "...........36...1..7..9.2...5...7.......457.....1...3...1....6...85...1.........."
	)
	for _, c := range []struct{ name, rows, want string }{
		{"anywhere", drawn(first, 4, 3, false), first},
		{"one below another", drawn(first, 2, 2, false) + drawn(first, 12, 2, false) + drawn(first, 21, 2, false), first + first + first},
		{"with empty edges at A1", drawn(second, 1, 1, false), second},
		{"with empty edges and borders", drawn(second, 3, 5, true), second},
		{"with empty edges elsewhere", drawn(second, 3, 5, false), errUnplacedGrid.Error()},
		{"with empty edges below another", drawn(first, 1, 1, false) + drawn(second, 11, 1, false), "row 12: " + errUnplacedGrid.Error()},
		{"with an empty top between two", drawn(first, 1, 1, false) + drawn(second[:9]+first[9:], 11, 1, false) + drawn(first, 21, 1, false), "row 12: " + errUnplacedGrid.Error()},
		{"4×4s", drawn(four, 2, 3, false) + drawn(four, 7, 3, false), four + four},
		{"a 6×6 with empty edges at A1", drawn(six, 1, 1, false), six},
		{"a 12×12", drawn(twelve, 2, 2, false), twelve},
		{"side by side", beside(first, first), errSideBySide.Error()},
		{"beside its solution", beside(first, strings.Repeat("7", 81)), regexp.MustCompile(".{9}").ReplaceAllString(first, "${0}777777777")},
	} {
		if got := strings.Join(strings.Fields(textOf(t, sheetOf(c.rows), sharedStrings)), ""); got != strings.ReplaceAll(c.want, " ", "") {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func FuzzSheet(f *testing.F) {
	for sheet := range tables {
		f.Add(sheet[:min(len(sheet), 1000)], sharedStrings)
	}
	f.Add(sheetOf(drawn(strings.Repeat("1.2", 27), 2, 2, false)), "<sst/>")
	f.Fuzz(func(t *testing.T, sheet, shared string) {
		if text := textOf(t, sheet, shared); text != textOf(t, sheet+"\n", shared) && strings.HasSuffix(text, "\n") {
			t.Errorf("a line end after the sheet changes its text from %q", text)
		}
	})
}
