// Package spool makes private temporary files that no way of ending the process
// can leave behind.
package spool

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// New returns an empty file in [os.TempDir] that is gone once it is closed.
func New() (*os.File, error) {
	const deleteOnClose = 0x04000000 // FILE_FLAG_DELETE_ON_CLOSE
	flags := os.O_RDWR | os.O_CREATE | os.O_EXCL
	if runtime.GOOS == "windows" {
		flags |= deleteOnClose
	}
	file, err := os.OpenFile(filepath.Join(os.TempDir(), "gridmill-"+rand.Text()), flags, 0o600)
	if err == nil && runtime.GOOS != "windows" {
		if err = os.Remove(file.Name()); err != nil {
			file.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("needs a temporary file: %w", err)
	}
	return file, nil
}
