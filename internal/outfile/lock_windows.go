package outfile

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// openLocked opens or creates path, and holds it against other runs until it is
// closed or the process ends.
func openLocked(path string, mode os.FileMode) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, mode)
	if err != nil {
		return nil, err
	}
	// A lock also keeps readers out, so it covers one byte far beyond the data.
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err = windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0,
		&windows.Overlapped{OffsetHigh: 1 << 30})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		file.Close()
		return nil, ErrBusy
	}
	return file, nil
}

// closeLocked closes file and then settles its name. That fails, and so does no
// harm, if another run has opened it in between.
func closeLocked(file *os.File, settle func(path string) error) error {
	if err := file.Close(); err != nil {
		return err
	}
	return settle(file.Name())
}

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}
