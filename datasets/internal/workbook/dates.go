package workbook

import (
	"archive/zip"
	"encoding/xml"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// maxStyles is above Excel's limit.
const maxStyles = 1 << 16

// loadStyles finds the styles that show a number as a date or a time, which is
// all that makes it one.
func (b *Book) loadStyles(file *zip.File) error {
	s, err := newScanner(file)
	if err != nil {
		return err
	}
	defer s.Close()
	custom, section := map[string]bool{}, ""
	for len(b.dateStyles) < maxStyles && len(custom) < maxStyles {
		token, err := s.next()
		if token == nil {
			return err
		}
		e, ok := token.(xml.StartElement)
		switch id := attribute(e, "numFmtId"); {
		case !ok:
		case s.depth == 2:
			section = e.Name.Local
		case section == "numFmts":
			custom[id] = isDateCode(attribute(e, "formatCode"))
		case section == "cellXfs" && e.Name.Local == "xf":
			isDate, isCustom := custom[id]
			b.dateStyles = append(b.dateStyles, isDate || !isCustom && isDateID(id))
		}
	}
	return nil
}

// isDateID knows the formats that are built in.
func isDateID(id string) bool {
	n, _ := strconv.Atoi(id)
	return 14 <= n && n <= 22 || n == 45 || n == 47
}

// literal matches what a format such as `[Red]0.0" days"` has besides its fields.
var literal = regexp.MustCompile(`"[^"]*"|\[[^]]*]|[\\_*].`)

// isDateCode is false for a duration such as [h]:mm, which stays a number of days.
func isDateCode(code string) bool {
	code = strings.ToLower(code)
	for _, elapsed := range []string{"[h", "[m]", "[mm]", "[s"} {
		if strings.Contains(code, elapsed) {
			return false
		}
	}
	return strings.ContainsAny(literal.ReplaceAllString(code, ""), "ymdhs")
}

// asDate returns a number of days in ISO 8601, or nil unless its style is a date's.
func (b *Book) asDate(text []byte, style string) []byte {
	const lastDay = 2_958_465 // of the year 9999
	i, err := strconv.Atoi(style)
	if err != nil || i < 0 || i >= len(b.dateStyles) || !b.dateStyles[i] {
		return nil
	}
	days, err := strconv.ParseFloat(string(text), 64)
	if err != nil || !(0 <= days && days <= lastDay) {
		return nil
	}
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if b.from1904 {
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 {
		start = start.AddDate(0, 0, 1) // Excel counts a 29 February 1900
	}
	layout := "2006-01-02T15:04:05.999"
	if days < 1 {
		layout = "15:04:05.999"
	} else if days == math.Floor(days) {
		layout = time.DateOnly
	}
	moment := time.UnixMilli(start.UnixMilli() + int64(math.Round(days*24*60*60*1000)))
	return moment.UTC().AppendFormat(nil, layout)
}
