package outfile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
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

func TestReadOnlyFileStaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o444))
	f, err := Create(t.Context(), "out", nil)
	if os.Geteuid() == 0 { // who may write to any file
		must(t, err)
		must(t, f.Commit())
	} else if !errors.Is(err, fs.ErrPermission) {
		t.Errorf("Create = %v", err)
	}
	info, err := os.Stat("out")
	must(t, err)
	if info.Mode().Perm() != 0o444 {
		t.Errorf("mode is %v", info.Mode())
	}
}

func TestOpenerKeepsFilesApartInEitherOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in", []byte("puzzles"), 0o600))
	must(t, os.WriteFile("old.partial", []byte("puzzles"), 0o600))
	must(t, os.Link("in", "twin"))
	redirected, err := os.Open("in")
	must(t, err)
	defer redirected.Close()

	// "<" marks an input.
	for _, c := range []struct{ files, want string }{
		{"<in out other", ""},
		{"<in " + os.DevNull + " " + os.DevNull, ""},
		{"<in ./in", "both an input and an output"},
		{"<in twin", "twin is both"},
		{"<- in", "in is both"},
		{"<in -", "in is both"},
		{"<old.partial old", "old is both"},
		{"new ./new", "new is named for two outputs"},
		{"new new.partial", "named for two outputs"},
		{"old old.partial", "named for two outputs"},
		{"- -", "standard output is named for two"},
	} {
		names := strings.Fields(c.files)
		for range 2 {
			slices.Reverse(names)
			err := openAll(WithOpener(t.Context()), names, redirected)
			if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", names, err, c.want)
			}
			wantFolder(t, "in=puzzles old.partial=puzzles twin=puzzles")
		}
	}
}

func openAll(ctx context.Context, names []string, standard *os.File) error {
	for _, name := range names {
		if input, ok := strings.CutPrefix(name, "<"); ok {
			if err := Protect(ctx, input, standard); err != nil {
				return err
			}
			continue
		}
		f, err := Create(ctx, name, standard)
		if err != nil {
			return err
		}
		defer f.Discard()
	}
	return nil
}

func TestFilesAppearTogetherOrNotAtAll(t *testing.T) {
	files := []*File{start(t, "out", func() {})}
	for _, name := range []string{"second", "third"} {
		f, err := Create(t.Context(), name, nil)
		must(t, err)
		files = append(files, f)
	}
	must(t, os.MkdirAll("third/in-the-way", 0o700))
	if err := Commit(files...); err == nil || !strings.HasPrefix(err.Error(), "cannot write third") {
		t.Errorf("Commit = %v", err)
	}
	must(t, os.RemoveAll("third"))
	wantFolder(t, "out=old out.partial=new second.partial= third.partial=")
}

func TestClosedPipeEndsOnlyAJobWithNothingElseToWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	r, w, err := os.Pipe()
	must(t, err)
	defer w.Close()
	r.Close()
	ctx := WithOpener(t.Context())
	piped, err := Create(ctx, "-", w)
	must(t, err)
	other, err := Create(ctx, "other", nil)
	must(t, err)
	_, err = piped.Write([]byte("row"))
	must(t, err)
	must(t, other.Commit())
	if _, err := piped.Write([]byte("row")); !errors.Is(err, ErrClosedPipe) {
		t.Errorf("got %v once the other file is written", err)
	}
}
