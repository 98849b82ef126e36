//go:build !linux

package outfile

import "os"

// A reserve allocates a file's room ahead of its writes, but only on Linux.
type reserve struct{}

func newReserve(*os.File) reserve     { return reserve{} }
func (*reserve) before(*os.File, int) {}
func (*reserve) release(*os.File)     {}
