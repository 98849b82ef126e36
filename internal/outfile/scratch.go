package outfile

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Scratch returns an empty private file in [os.TempDir]. It is gone once it is
// closed, however the process ends.
func Scratch() (*os.File, error) {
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
