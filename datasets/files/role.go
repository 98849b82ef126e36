package archive

import (
	"path"
	"slices"
	"strings"
)

// A Role is what a file in an archive or a folder is, to judge by its name.
type Role uint8

// The roles.
const (
	// Data must be read.
	Data Role = iota
	// Optional is read if it holds puzzles: metadata, or a sheet of a workbook.
	Optional
	// Ignored is never read, though a README may well show a puzzle.
	Ignored
)

var (
	documentStems = strings.Fields("readme license licence copying copyright notice citation authors changelog changes contributing")
	ignoredNames  = strings.Fields("thumbs.db desktop.ini _success _metadata _common_metadata sha256sums md5sums checksums")
	// ignoredEndings are those of checksums, and of the files that gridmill keeps beside an output.
	ignoredEndings = strings.Fields(".crc .md5 .sha1 .sha256 .sha512 .partial .checkpoint .synced .manifest")
	metadataWords  = strings.Fields("metadata meta info infos dict state dataset identifiers config manifest datapackage croissant schema stats summary")
)

// IgnoresFolder reports whether all that is in a folder of that name is [Ignored].
func IgnoresFolder(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || strings.EqualFold(name, "__MACOSX")
}

// RoleOf returns the role of a file, given its path with slashes.
func RoleOf(name string) Role {
	parts := strings.Split(strings.ToLower(name), "/")
	base := parts[len(parts)-1]
	extension := path.Ext(base)
	words := strings.FieldsFunc(strings.TrimSuffix(base, extension), func(r rune) bool { return strings.ContainsRune("-_. ", r) })
	isAmong := func(list ...string) bool { return slices.Contains(list, extension) }
	switch {
	case slices.ContainsFunc(parts, IgnoresFolder) || slices.Contains(ignoredNames, base) || isAmong(ignoredEndings...):
		return Ignored
	case strings.HasPrefix(base, "~$"): // Excel's lock on an open workbook
		return Ignored
	case len(words) == 0:
		return Data
	case slices.Contains(documentStems, words[0]) && len(words) == 1 && isAmong("", ".txt", ".md", ".rst", ".html", ".pdf", ".cff", ".bib"):
		return Ignored
	case words[0] == "readme" && isAmong("", ".txt", ".md"):
		return Ignored
	case slices.Contains(documentStems, words[0]) || isAmong(".md", ".rst", ".yaml", ".yml", ".toml"):
		return Optional
	case words[len(words)-1] == "metadata" || isAmong(".json") && slices.Contains(metadataWords, words[len(words)-1]):
		return Optional
	}
	return Data
}
