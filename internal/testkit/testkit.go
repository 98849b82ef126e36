// Package testkit holds what the tests of several packages need: seeded
// properties, and skips that say what is missing.
package testkit

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// seedRapid fixes the seed, unless -rapid.seed has chosen another.
var seedRapid = sync.OnceValue(func() error {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		return seed.Set("1")
	}
	return nil
})

// Check tests a property on the same cases in every run.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := seedRapid(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

// Sample is [Check] for a property whose cases are slow. It tests only the first few,
// unless long tests are asked for.
func Sample(t *testing.T, few int, property func(*rapid.T)) {
	t.Helper()
	if !IsLong() {
		checks := flag.Lookup("rapid.checks").Value
		usual := checks.String()
		defer func() { _ = checks.Set(usual) }()
		if err := checks.Set(strconv.Itoa(few)); err != nil {
			t.Fatal(err)
		}
	}
	Check(t, property)
}

// IsLong reports whether tests that take many seconds are asked for.
func IsLong() bool { return os.Getenv("GRIDMILL_TEST_LONG") == "1" }

// Long skips a test that takes many seconds, unless such tests are asked for.
func Long(t testing.TB) {
	t.Helper()
	if !IsLong() {
		t.Skip("a long test: set GRIDMILL_TEST_LONG=1 to run it")
	}
}

// Tool returns the path of a program, or skips the test if it is not installed.
func Tool(t testing.TB, name string) string {
	t.Helper()
	if runtime.GOOS == "windows" && (name == "sh" || name == "bash") {
		t.Skipf("needs %s as on Unix: one on Windows has other paths and signals", name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("needs %s, which is not on PATH", name)
	}
	return path
}

// Shared returns the path of a public puzzle file, such as
// "corpus/17-clue.txt". Those files are other people's work and no part of the
// project, so the test is skipped unless GRIDMILL_CORPUS names their folder.
func Shared(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("GRIDMILL_CORPUS")
	if folder == "" {
		t.Skipf("needs %s: set GRIDMILL_CORPUS to the folder that holds it", name)
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}
