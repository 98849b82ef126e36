package outfile

import (
	"bytes"
	"encoding/binary"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// sharedWithOneUser is "user::rw-, user:1234:rw-, group::---, mask::rw-, other::---"
// as the kernel stores it. A file with it shows the mode 0660.
func sharedWithOneUser() []byte {
	acl := binary.LittleEndian.AppendUint32(nil, 2)
	const nobody = 1<<32 - 1
	for _, entry := range [][3]uint64{{0x01, 6, nobody}, {0x02, 6, 1234}, {0x04, 0, nobody}, {0x10, 6, nobody}, {0x20, 0, nobody}} {
		acl = binary.LittleEndian.AppendUint64(acl, entry[0]|entry[1]<<16|entry[2]<<32)
	}
	return acl
}

func TestReplacementHasTheOldAccessList(t *testing.T) {
	for _, c := range []struct {
		path, attribute string
		want            []byte
	}{{"out", aclAttribute, sharedWithOneUser()}, {".", "system.posix_acl_default", nil}} {
		must(t, start(t, "out", func() {
			if err := unix.Setxattr(c.path, c.attribute, sharedWithOneUser(), 0); err != nil {
				t.Skip("the file system has no access lists:", err)
			}
		}).Commit())
		got := make([]byte, 256)
		size, _ := unix.Getxattr("out", aclAttribute, got)
		if got = got[:max(size, 0)]; !bytes.Equal(got, c.want) {
			t.Errorf("with a list on %s, the new file has %x, want %x", c.path, got, c.want)
		}
	}
}

func TestReplacementHasTheOldOwners(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	must(t, start(t, "out", func() { must(t, os.Chown("out", 1234, 5678)) }).Commit())
	var info unix.Stat_t
	must(t, unix.Stat("out", &info))
	if info.Uid != 1234 || info.Gid != 5678 {
		t.Errorf("the owner is %d:%d", info.Uid, info.Gid)
	}
}
