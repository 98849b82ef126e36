//go:build unix

package outfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// openLocked opens or creates path, and holds it against other runs until it is
// closed or the process ends.
func openLocked(path string, mode os.FileMode) (*os.File, error) {
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, mode)
		if err != nil {
			return nil, err
		}
		// Any other error is a file system without locks, which is no reason to refuse the job.
		if errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
			file.Close()
			return nil, ErrBusy
		}
		opened := regular(file.Stat())
		if opened == nil {
			file.Close()
			return nil, errors.New(path + " is in the way")
		}
		// The last holder may have renamed the file between our open and our lock.
		if named, err := os.Stat(path); err == nil && os.SameFile(opened, named) {
			return file, nil
		}
		file.Close()
	}
}

// closeLocked closes file and then settles its name. Closing comes first since
// a network file system reports a failed write only then; a second descriptor
// holds the lock meanwhile.
func closeLocked(file *os.File, settle func(path string) error) error {
	if lock, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0); err == nil {
		defer unix.Close(lock)
	}
	if err := file.Close(); err != nil {
		return err
	}
	return settle(file.Name())
}

func isClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }
