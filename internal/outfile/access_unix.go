//go:build unix

package outfile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func checkWritable(path string) error { return unix.Access(path, unix.W_OK) }

// copyAccess gives file the owner, group and permissions of old, at path, as far
// as it may, and never lets more people in. It leaves the file writable, so that a
// later run can resume it, and returns the mode that the finished file is to have.
func copyAccess(file *os.File, path string, old fs.FileInfo) fs.FileMode {
	mode := old.Mode().Perm()
	owner, _ := old.Sys().(*syscall.Stat_t)
	sameGroup := file.Chown(int(owner.Uid), int(owner.Gid)) == nil ||
		file.Chown(-1, int(owner.Gid)) == nil
	if !sameGroup || copyACL(file, path) != nil {
		mode &^= 0o070 // these bits would now speak of other people
	}
	// Some file systems have no permissions to set, and are no worse for it.
	_ = file.Chmod(mode | 0o200)
	return mode
}
