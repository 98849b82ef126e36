package compiler

// AVX2 needs AVX and AVX2.
var AVX2 = &Target{
	WordBytes: 32, registers: 16, pointers: len(x86Pointers), dialect: x86("Y"), memoryOperands: true,

	gates: map[truth]pattern{
		inA & inB:  "VPAND {b/m}, {a}, {out}",
		inB &^ inA: "VPANDN {b/m}, {a}, {out}",
		inA | inB:  "VPOR {b/m}, {a}, {out}",
		inA ^ inB:  "VPXOR {b/m}, {a}, {out}",
	},
	move:       "VMOVDQA {a}, {out}",
	load:       "VMOVDQU {p}, {out}",
	store:      "VMOVDQU {a}, {p}",
	shiftLeft:  "VPSLLQ ${n}, {a}, {out}",
	shiftRight: "VPSRLQ ${n}, {a}, {out}",

	add:      "VPADDB {b/m}, {a}, {out}",
	subtract: "VPSUBB {b/m}, {a}, {out}",
	equal:    "VPCMPEQB {b/m}, {a}, {out}",
	zipLow:   "VPUNPCKLBW {b/m}, {a}, {out}",
	zipHigh:  "VPUNPCKHBW {b/m}, {a}, {out}",

	gather: func(f *Func, places []Address) (r Record) {
		for i := range r {
			r[i] = f.read("VMOVDQU {p}, X{#out}; VINSERTI128 $1, {q}, {out}, {out}", places[0].Plus(i), places[1].Plus(i))
		}
		return r
	},
	scatter: func(f *Func, places []Address, r Record) {
		for i := 0; i < len(r); i += 2 {
			f.write(f.store, f.apply("VINSERTI128 $1, X{#b}, {a}, {out}", r[i], r[i+1]), places[0].Plus(i))
			f.write(f.store, f.apply("VPERM2I128 $0x31, {b/m}, {a}, {out}", r[i], r[i+1]), places[1].Plus(i))
		}
	},
}
