package outfile

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// reserveStep is how far ahead of the writing the room is reserved.
const reserveStep = 8 << 20

// A reserve allocates a new file's room ahead of its writes, which spares ext4
// the bookkeeping for each page and makes the writing a quarter faster. Other
// file systems gain little, or like btrfs stop compressing. The zero value
// reserves nothing.
type reserve struct {
	active bool
	ahead  int  // bytes to write before the next step
	held   bool // there may be room beyond the file's end
}

func newReserve(file *os.File) reserve {
	var system unix.Statfs_t
	ext4 := unix.Fstatfs(int(file.Fd()), &system) == nil && system.Type == unix.EXT4_SUPER_MAGIC
	return reserve{active: ext4, ahead: reserveStep / 8} // a small file needs none
}

// before is called before n bytes are written at the end of file.
func (r *reserve) before(file *os.File, n int) {
	r.ahead -= n
	if !r.active || r.ahead >= 0 {
		return
	}
	end, err := file.Seek(0, io.SeekCurrent)
	if err == nil {
		r.ahead, r.held = reserveStep, true
		err = unix.Fallocate(int(file.Fd()), unix.FALLOC_FL_KEEP_SIZE, end, int64(n)+reserveStep)
	}
	if err != nil {
		r.active = false // the disk may be filling up, and the write will tell
		r.release(file)
	}
}

// release gives back the room that was not used.
func (r *reserve) release(file *os.File) {
	if !r.held {
		return
	}
	if info, err := file.Stat(); err == nil {
		_ = file.Truncate(info.Size()) // failing that, some room is wasted, but no row
	}
	r.held = false
}
