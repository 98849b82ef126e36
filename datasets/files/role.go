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
	documentStems = strings.Fields(`readme license licence copying copyright notice citation
		authors changelog changes contributing`)
	documentEndings = []string{"", ".txt", ".md", ".rst", ".html", ".pdf", ".cff", ".bib"}
	ignoredNames    = strings.Fields(`thumbs.db desktop.ini _success _metadata _common_metadata
		sha256sums md5sums checksums`)
	// Spark leaves the parts of failed tasks in _temporary.
	ignoredFolders = strings.Fields("__macosx _temporary _spark_metadata")
	// ignoredEndings are those of checksums, and of what gridmill keeps beside an output.
	ignoredEndings = strings.Fields(`.crc .md5 .sha1 .sha256 .sha512
		.partial .checkpoint .synced .manifest`)
	metadataWords = strings.Fields(`metadata meta info infos dict state dataset identifiers
		config manifest datapackage croissant schema stats summary`)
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
	isBreak := func(r rune) bool { return strings.ContainsRune("-_. ", r) }
	words := strings.FieldsFunc(strings.TrimSuffix(base, extension), isBreak)
	endsIn := func(list ...string) bool { return slices.Contains(list, extension) }
	switch {
	case slices.ContainsFunc(parts, ignoresFolder):
		return ignored
	case slices.Contains(ignoredNames, base), endsIn(ignoredEndings...):
		return ignored
	case strings.HasPrefix(base, "~$"): // Excel's lock on an open workbook
		return ignored
	case len(words) == 0:
		return required
	}
	first, last := words[0], words[len(words)-1]
	isDocument := slices.Contains(documentStems, first)
	switch {
	case isDocument && len(words) == 1 && endsIn(documentEndings...): // LICENSE.txt
		return ignored
	case first == "readme" && endsIn("", ".txt", ".md"): // README_en.md
		return ignored
	case isDocument, endsIn(".md", ".rst", ".yaml", ".yml", ".toml"):
		return optional
	case last == "metadata", endsIn(".json") && slices.Contains(metadataWords, last):
		return optional
	}
	return required
}
