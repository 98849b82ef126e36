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

// fenced returns n elements that touch an unreadable page, with their end or their start.
func fenced[T any](t *testing.T, n int, atEnd bool) []T {
	page, size := os.Getpagesize(), n*int(unsafe.Sizeof(*new(T)))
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
	return unsafe.Slice((*T)(unsafe.Pointer(&inside[0])), n)
}

// A kernel that reads or writes past a grid, a board or a table faults here.
func TestKernelStaysInBounds(t *testing.T) {
	eachKernel(t, func(t *testing.T, kind kernelKind) {
		for _, atEnd := range []bool{false, true} {
			k := kind.new()
			grids, b := fenced[solver.Grid](t, 1, atEnd), &fenced[board](t, 1, atEnd)[0]
			boards := fenced[*board](t, k.lanes(), atEnd)
			for lane := range boards {
				boards[lane] = b
			}
			last := boards[len(boards)-1:]

			want := specimen.NewMaker(1).Full()
			grids[0] = want
			k.load(last, grids, nil)
			grids[0] = solver.Grid{}
			if k.store([]*solver.Grid{&grids[0]}, last); grids[0] != want {
				t.Errorf("%s came back as %s", want, grids[0])
			}

			k.load(last, []solver.Grid{specimen.Hard}, nil)
			k.round(boards, new(report))
			k.split(last, last)
			k.choose(boards)
			if cell := solver.Cell(b.bytes[guessCell]); specimen.Hard[cell] != 0 {
				t.Errorf("the guess is at %s, which is given", cell)
			}
		}
	})
}
