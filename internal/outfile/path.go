package outfile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IsFile reports whether an output at path grows under a temporary name, unlike
// standard output, a device or a pipe.
func IsFile(path string) bool { return !isStandard(path) && !isDirect(path) }

// Beside names a file that belongs with the output at path.
func Beside(path, suffix string) string { return resolve(path) + suffix }

func isStandard(path string) bool { return path == "" || path == "-" }

// isDirect reports whether path is something that a rename would destroy or miss.
func isDirect(path string) bool {
	for _, descriptor := range []string{"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"} {
		if strings.HasPrefix(path, descriptor) {
			return true
		}
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// resolve follows symbolic links, also to a file that does not exist yet, so
// that the rename replaces the file and not the link.
func resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			folder, _ := filepath.Split(path) // see folderOf
			link = folder + link
		}
		path = link
	}
	return path
}

// folderOf returns a path's folder, with its separator. Unlike filepath.Dir, it
// does not undo a ".." without looking at the disk.
func folderOf(path string) string {
	folder, _ := filepath.Split(path)
	return cmp.Or(folder, "."+string(filepath.Separator))
}

// identify returns the regular file that path names, or nil. The path "-" is standard.
func identify(path string, standard any) fs.FileInfo {
	if path == "-" {
		file, _ := standard.(*os.File)
		return regular(file.Stat())
	}
	return regular(os.Stat(path))
}

// regular returns info, or nil if it describes a pipe or a device, or nothing.
func regular(info fs.FileInfo, err error) fs.FileInfo {
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}
