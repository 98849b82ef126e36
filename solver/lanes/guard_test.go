//go:build linux || darwin

package lanes

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// fenced returns a T that touches an unreadable page, with its end or its start.
func fenced[T any](t *testing.T, atEnd bool) *T {
	page, size := os.Getpagesize(), int(unsafe.Sizeof(*new(T)))
	room := (size + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, room+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	inside := memory[page : page+room]
	if err := unix.Mprotect(inside, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	if atEnd {
		inside = inside[room-size:]
	}
	return (*T)(unsafe.Pointer(&inside[0]))
}

// A kernel that reads or writes past a grid, a board or a table faults here.
func TestKernelStaysInBounds(t *testing.T) {
	for _, atEnd := range []bool{false, true} {
		k, grid, b := fastest(), fenced[solver.Grid](t, atEnd), fenced[board](t, atEnd)
		boards, cells := fenced[[maxLanes]*board](t, atEnd), fenced[[maxLanes]solver.Cell](t, atEnd)
		for lane := range boards {
			boards[lane] = b
		}

		want := specimen.NewMaker(1).Full()
		*grid = want
		k.load(b, grid)
		*grid = solver.Grid{}
		if k.store(grid, b); *grid != want {
			t.Errorf("%s came back as %s", want, grid)
		}

		k.load(b, &specimen.Hard)
		k.round(boards)
		k.choose(cells, boards, maxLanes)
		if got := cells[maxLanes-1]; specimen.Hard[got] != 0 || got != cells[0] {
			t.Errorf("the first lane branches on %s, and the last on %s", cells[0], got)
		}
	}
}
