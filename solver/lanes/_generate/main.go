// Command generate writes the kernels of package lanes: the circuit that
// circuit.go describes, once as AVX2 assembly and once as plain Go, and the
// AVX2 routines that have hand-written counterparts in plain Go.
//
// Run it with "go generate ./solver/lanes".
package main

import (
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	source, err := plainGo()
	if err == nil {
		err = os.WriteFile("../circuit_plain.go", source, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}

	build.ConstraintExpr("!purego")
	avx2Circuit()
	avx2Slice()
	avx2Unslice()
	avx2Load()
	avx2Store()
	avx2Choose()
	build.Generate()
}
