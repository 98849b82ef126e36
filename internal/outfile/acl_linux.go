package outfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const aclAttribute = "system.posix_acl_access"

// copyACL gives file the access list of the file at path. If that has none, it
// takes away any that file has from its folder.
func copyACL(file *os.File, path string) error {
	acl := make([]byte, 64<<10) // the most that an attribute can hold
	size, err := unix.Getxattr(path, aclAttribute, acl)
	if err == nil {
		return unix.Fsetxattr(int(file.Fd()), aclAttribute, acl[:size], 0)
	}
	if errors.Is(err, unix.ENODATA) {
		err = unix.Fremovexattr(int(file.Fd()), aclAttribute)
	}
	if errors.Is(err, unix.ENODATA) || errors.Is(err, unix.ENOTSUP) {
		return nil
	}
	return err
}
