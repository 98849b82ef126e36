package host

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// On Windows, package time advances only with the timer interrupt, every 0.5 to
// 16 ms. The performance counter has steps of 100 ns or less.
var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter").Addr()
	frequency = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())
)

func now() time.Duration { return fromTicks(query(counter), frequency) }

// query calls one of the two functions, neither of which can fail.
func query(function uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value)))
	return value
}
