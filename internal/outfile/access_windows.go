package outfile

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

func checkWritable(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&0o200 == 0 {
		return fs.ErrPermission
	}
	return nil
}

// copyAccess gives file the access list of old, at path, and returns the mode that
// the finished file is to have. Some file systems have no such lists.
func copyAccess(file *os.File, path string, old fs.FileInfo) fs.FileMode {
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT,
		windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return old.Mode().Perm()
	}
	what := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION)
	if control, _, _ := descriptor.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		what |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	if list, _, err := descriptor.DACL(); err == nil {
		_ = windows.SetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
	}
	return old.Mode().Perm()
}
