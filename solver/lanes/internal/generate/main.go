// Command generate writes the kernels of package lanes. Each routine is
// described once, and package compiler turns it into code for each kernel.
//
//	circuit.go  a round of propagation, and its digit pass
//	cells.go    its cell pass, and its report
//	triads.go   its triad pass
//	slice.go    the way from boards to words, and back
//	choose.go   a guess that is chosen with care
//
// The plain kernel slices by hand. Run the command with "go generate ./solver/lanes".
package main

import (
	"go/format"
	"log"
	"os"

	"github.com/gridmill/gridmill/solver/lanes/internal/compiler"
)

func main() {
	for name, source := range sources() {
		if err := os.WriteFile(name, source, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// sources returns the generated files by name.
func sources() map[string][]byte {
	return map[string][]byte{
		"circuit_plain.go":      plain("circuitPlain", describeCircuit),
		"choose_plain.go":       plain("choosePlain", describeChooseGathered),
		"kernel_avx2_amd64.s":   assembly(compiler.AVX2, "AVX2"),
		"kernel_avx512_amd64.s": assembly(compiler.AVX512, "AVX512"),
		"kernel_neon_arm64.s":   assembly(compiler.NEON, "NEON"),
	}
}

func plain(name string, describe func(*compiler.Func)) []byte {
	file := compiler.NewFile(compiler.Plain)
	file.Func(name, describe)
	source, err := format.Source([]byte(file.Source()))
	if err != nil {
		log.Fatal(err)
	}
	return source
}

func assembly(target *compiler.Target, suffix string) []byte {
	file := compiler.NewFile(target)
	file.Func("slice"+suffix, describeSlice)
	file.Func("circuit"+suffix, describeCircuit)
	file.Func("unslice"+suffix, describeUnslice)
	file.Func("choose"+suffix, describeChoose)
	return []byte(file.Source())
}
