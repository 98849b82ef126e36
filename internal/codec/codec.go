// Package codec reads and writes gzip and zstd, and reads xz and bzip2. It
// compresses a block at a time, each as a whole gzip member or zstd frame, so
// workers compress in parallel and a file cut after any block is still valid.
// Such frames are also decompressed in parallel.
package codec

import (
	"path/filepath"
	"strings"
)

// A Codec is a kind of compression.
type Codec int

// The codecs.
const (
	None Codec = iota
	Gzip
	Zstd
	Xz    // only read
	Bzip2 // only read
)

func (c Codec) String() string {
	return [...]string{None: "none", Gzip: "gzip", Zstd: "zstd", Xz: "xz", Bzip2: "bzip2"}[c]
}

// ByExtension returns the codec that a file's name asks for, and the extension
// before that codec's, in lower case: Gzip and ".csv" for "a.CSV.gz".
func ByExtension(path string) (Codec, string) {
	path = strings.ToLower(path)
	ext := filepath.Ext(path)
	inner := filepath.Ext(strings.TrimSuffix(path, ext))
	switch ext {
	case ".gz":
		return Gzip, inner
	case ".zst", ".zstd":
		return Zstd, inner
	}
	return None, ext
}
