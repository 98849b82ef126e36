package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gridmill": main})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script", nil) }

// runScripts runs the scripts in a folder, each after prepare if that is not nil. In a
// script, "exits N COMMAND…" wants that exit code, [corpus] holds where $GRIDMILL_CORPUS
// names the public files, and [first] for the files of the first release.
func runScripts(t *testing.T, folder string, prepare func(*testscript.Env) error) {
	corpus := os.Getenv("GRIDMILL_CORPUS")
	testscript.Run(t, testscript.Params{
		Dir:  folder,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GRIDMILL_CORPUS", corpus)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			if prepare == nil {
				return nil
			}
			return prepare(env)
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "corpus":
				return corpus != "", nil
			case "first":
				return strings.HasSuffix(t.Name(), firstRelease), nil
			case "long":
				return os.Getenv("GRIDMILL_TEST_LONG") == "1", nil
			}
			return false, errors.New("unknown condition " + name)
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits N COMMAND [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
