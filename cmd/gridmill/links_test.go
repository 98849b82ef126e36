package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// A link with a colon leaves the project.
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	pageInCode  = regexp.MustCompile(`\b(docs/[\w-]+\.md)(?:#([\w-]+))?`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestManualLinksLeadSomewhere(t *testing.T) {
	for path, text := range manual(t) {
		for _, m := range link.FindAllStringSubmatch(fencedBlock.ReplaceAllString(text, ""), -1) {
			target := path
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(path), m[1])
			}
			checkLink(t, path, target, m[2])
		}
	}
}

func TestCodeNamesOnlyPagesThatExist(t *testing.T) {
	const root = "../.."
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		code, err := os.ReadFile(path)
		for _, m := range pageInCode.FindAllStringSubmatch(string(code), -1) {
			checkLink(t, path, filepath.Join(root, m[1]), m[2])
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// checkLink wants the target to exist and, if there is an anchor, to have a heading
// to which GitHub gives that anchor.
func checkLink(t *testing.T, from, target, anchor string) {
	t.Helper()
	if anchor == "" {
		if _, err := os.Stat(target); err != nil {
			t.Errorf("%s: %v", from, err)
		}
		return
	}
	page, err := os.ReadFile(target)
	if err != nil {
		t.Errorf("%s: %v", from, err)
		return
	}
	prose := fencedBlock.ReplaceAllString(string(page), "")
	for _, m := range headingLine.FindAllStringSubmatch(prose, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(m[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return
		}
	}
	t.Errorf("%s: %s has no heading for #%s", from, target, anchor)
}
