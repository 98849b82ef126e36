package files

import (
	"path"
	"slices"
	"strings"
)

// A role is what a file in an archive or a folder is, to judge by its name.
type role uint8

// The roles.
const (
	// required must be read.
	required role = iota
	// optional is read if it holds puzzles: metadata, or a sheet of a workbook.
	optional
	// ignored is never read, though a README may well show a puzzle.
	ignored
)

var (
	documentStems = strings.Fields("readme license licence copying copyright notice citation authors changelog changes contributing")
	ignoredNames  = strings.Fields("thumbs.db desktop.ini _success _metadata _common_metadata sha256sums md5sums checksums")
	// Spark leaves the parts of failed tasks in _temporary.
	ignoredFolders = strings.Fields("__macosx _temporary _spark_metadata")
	// ignoredEndings are those of checksums, and of the files that gridmill keeps beside an output.
	ignoredEndings = strings.Fields(".crc .md5 .sha1 .sha256 .sha512 .partial .checkpoint .synced .manifest")
	metadataWords  = strings.Fields("metadata meta info infos dict state dataset identifiers config manifest datapackage croissant schema stats summary")
)

// ignoresFolder reports whether all that is in a folder of that name is ignored.
func ignoresFolder(name string) bool {
	isHidden := strings.HasPrefix(name, ".") && name != "." && name != ".."
	return isHidden || slices.Contains(ignoredFolders, strings.ToLower(name))
}

// roleOf returns the role of a file, given its path with slashes.
func roleOf(name string) role {
	parts := strings.Split(strings.ToLower(name), "/")
	base := parts[len(parts)-1]
	extension := path.Ext(base)
	words := strings.FieldsFunc(strings.TrimSuffix(base, extension), func(r rune) bool { return strings.ContainsRune("-_. ", r) })
	isAmong := func(list ...string) bool { return slices.Contains(list, extension) }
	switch {
	case slices.ContainsFunc(parts, ignoresFolder) || slices.Contains(ignoredNames, base) || isAmong(ignoredEndings...):
		return ignored
	case strings.HasPrefix(base, "~$"): // Excel's lock on an open workbook
		return ignored
	case len(words) == 0:
		return required
	case slices.Contains(documentStems, words[0]) && len(words) == 1 && isAmong("", ".txt", ".md", ".rst", ".html", ".pdf", ".cff", ".bib"):
		return ignored
	case words[0] == "readme" && isAmong("", ".txt", ".md"):
		return ignored
	case slices.Contains(documentStems, words[0]) || isAmong(".md", ".rst", ".yaml", ".yml", ".toml"):
		return optional
	case words[len(words)-1] == "metadata" || isAmong(".json") && slices.Contains(metadataWords, words[len(words)-1]):
		return optional
	}
	return required
}
