//go:build !amd64 || purego

package lanes

const hasAVX2 = false

func fastest() kernel { return new(plain) }
