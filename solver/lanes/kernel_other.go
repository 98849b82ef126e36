//go:build !(amd64 || arm64) || purego

package lanes

var vectorKernels []kernelKind
