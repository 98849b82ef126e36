package outfile

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestReservedRoomIsGivenBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	f, err := Create(t.Context(), path, nil)
	must(t, err)
	defer f.Discard()
	want := bytes.Repeat([]byte("a row\n"), 300_000)
	_, err = f.Write(want)
	must(t, err)
	if !f.reserve.active {
		t.Skip("needs a temporary folder on ext4")
	}
	spare := func(path string) int64 {
		var info unix.Stat_t
		must(t, unix.Stat(path, &info))
		return info.Blocks*512 - info.Size
	}
	if room := spare(path + PartialSuffix); room < reserveStep {
		t.Errorf("%d bytes are reserved", room)
	}
	must(t, f.Commit())
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) || spare(path) > 1<<16 {
		t.Errorf("wrote %d bytes with %d to spare: %v", len(got), spare(path), err)
	}
}
