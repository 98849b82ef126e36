package outfile

import (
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
			// Not filepath.Join, which would undo a ".." without looking at the disk.
			folder, _ := filepath.Split(path)
			link = folder + link
		}
		path = link
	}
	return path
}
