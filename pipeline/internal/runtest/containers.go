package runtest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"strings"
)

// Archive packs a folder into a zip or tar archive, as its name asks, which may
// ask for compression too.
func Archive(t T, path, folder string) {
	t.Helper()
	var file bytes.Buffer
	var w interface {
		AddFS(fs.FS) error
		Close() error
	} = zip.NewWriter(&file)
	if strings.Contains(path, ".tar") {
		w = tar.NewWriter(&file)
	}
	Must(t, w.AddFS(os.DirFS(folder)), w.Close())
	Write(t, path, file.String())
}
