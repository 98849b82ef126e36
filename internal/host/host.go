// Package host says which build of gridmill this is and what it runs on, and reads
// that machine's finest clock.
package host

import (
	"cmp"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

const module = "github.com/gridmill/gridmill"

// scripts/release.sh sets these through the linker. Other builds fall back on
// what the go command recorded.
var version, commit string

// Version returns gridmill's version, or "devel" if the build has none.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && strings.HasPrefix(m.Version, "v") {
				return m.Version
			}
		}
	}
	return "devel"
}

// pseudoVersion matches the commit in a version such as v0.0.0-20260102150405-0123456789ab.
var pseudoVersion = regexp.MustCompile(`\d{14}-([0-9a-f]{12})`)

// Commit returns the commit that was built, or "unknown".
func Commit() string {
	if commit != "" {
		return commit
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == module {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return s.Value[:min(12, len(s.Value))]
			}
		}
	}
	if m := pseudoVersion.FindStringSubmatch(Version()); m != nil {
		return m[1]
	}
	return "unknown"
}

// CPU returns the processor's name, or its architecture where it tells none.
func CPU() string { return cmp.Or(strings.TrimSpace(cpuid.CPU.BrandName), runtime.GOARCH) }
