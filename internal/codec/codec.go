// Package codec reads and writes gzip and zstd, and reads xz and bzip2. It
// compresses a block at a time, each as a whole gzip member or zstd frame, so
// workers compress in parallel and a file cut after any block is still valid.
package codec

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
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

// A Packer compresses blocks. It serves one goroutine at a time.
type Packer struct {
	Codec Codec

	gzip *gzip.Writer
	zstd *zstd.Encoder
	out  []byte
}

// Pack compresses block, and returns the result in the same buffer.
func (p *Packer) Pack(block []byte) ([]byte, error) {
	var err error
	switch p.Codec {
	case None:
		return block, nil
	case Gzip:
		err = p.packGzip(block)
	case Zstd:
		err = p.packZstd(block)
	}
	return append(block[:0], p.out...), err
}

func (p *Packer) packGzip(block []byte) (err error) {
	if p.gzip == nil {
		p.gzip = gzip.NewWriter(nil)
	}
	out := bytes.NewBuffer(p.out[:0])
	p.gzip.Reset(out)
	if _, err := p.gzip.Write(block); err != nil {
		return err
	}
	err = p.gzip.Close()
	p.out = out.Bytes()
	return err
}

func (p *Packer) packZstd(block []byte) (err error) {
	if p.zstd == nil {
		// Digits hardly repeat, so a harder search or a longer window gains nothing.
		p.zstd, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithWindowSize(1<<18), zstd.WithAllLitEntropyCompression(true), zstd.WithZeroFrames(true))
		if err != nil {
			return err
		}
	}
	p.out = p.zstd.EncodeAll(block, p.out[:0])
	return nil
}
