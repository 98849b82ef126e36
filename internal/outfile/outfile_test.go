package outfile

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start makes a folder that holds an old result, and begins a new one at path.
func start(t *testing.T, path string, prepare func()) *File {
	t.Helper()
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	prepare()
	f, err := Create(t.Context(), path, nil)
	must(t, err)
	t.Cleanup(f.Discard)
	_, err = io.WriteString(f, "new")
	must(t, err)
	return f
}

func wantFolder(t *testing.T, want string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var got []string
	for _, e := range entries {
		text, err := os.ReadFile(e.Name())
		must(t, err)
		got = append(got, e.Name()+"="+string(text))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("folder holds %q, want %s", got, want)
	}
}

func TestOnlyCommitReplacesTheOldFile(t *testing.T) {
	f := start(t, "out", func() { must(t, os.WriteFile("out.partial", []byte("left by a killed run"), 0o600)) })
	wantFolder(t, "out=old out.partial=new")
	must(t, f.Commit())
	f.Discard()
	wantFolder(t, "out=new")
}

func TestDiscard(t *testing.T) {
	start(t, "out", func() {}).Discard()
	wantFolder(t, "out=old")
}

func TestKeep(t *testing.T) {
	f := start(t, "out", func() {})
	if where, err := f.Keep(); where != "out.partial" || err != nil {
		t.Errorf("Keep = %s, %v", where, err)
	}
	f.Discard()
	wantFolder(t, "out=old out.partial=new")
}

func TestSecondRunIsRefused(t *testing.T) {
	f := start(t, "out", func() {})
	if _, err := Create(t.Context(), "out", nil); err == nil || err.Error() != "cannot write out: another run is writing it" {
		t.Errorf("second run: %v", err)
	}
	must(t, f.Commit())
	wantFolder(t, "out=new")
}

func TestLinkAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	must(t, start(t, "link", func() { must(t, os.Symlink("out", "link")) }).Commit())
	wantFolder(t, "link=new out=new")
	info, err := os.Stat("out")
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode is %v", info.Mode())
	}
}

func TestDistinct(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in", nil, 0o600))
	must(t, os.WriteFile("old.partial", nil, 0o600))
	must(t, os.Link("in", "twin"))
	redirected, err := os.Open("in")
	must(t, err)
	defer redirected.Close()

	for _, c := range []struct{ inputs, outputs, want string }{
		{"in", "out,,other", ""},
		{"in", os.DevNull + "," + os.DevNull, ""},
		{"in", "./in", "./in is both an input and an output"},
		{"in", "twin", "twin is both"},
		{"-", "in", "in is both"},
		{"in", "-", "in is both"},
		{"old.partial", "old", "old is both"},
		{"in", "new,./new", "./new is named for two outputs"},
		{"", "-,-", "standard output is named for two"},
	} {
		err := Distinct(strings.Split(c.inputs, ","), strings.Split(c.outputs, ","), redirected, redirected)
		if (err == nil) != (c.want == "") || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s to %s: got %v, want %q", c.inputs, c.outputs, err, c.want)
		}
	}
}
