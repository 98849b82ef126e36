//go:build unix && !linux

package outfile

import "os"

// copyACL copies nothing: these systems keep access lists where only C can reach them.
func copyACL(*os.File, string) error { return nil }
