package compiler

import "fmt"

// AVX512 needs AVX, and F, BW and VL of AVX-512. K1 is its one mask,
// and lives only within a pattern.
var AVX512 = &Target{
	WordBytes: 64, registers: 32, pointers: len(x86Pointers), dialect: x86("Z"), memoryOperands: true, keepsStores: true,

	gates:      avx512Gates(),
	move:       "VMOVDQA64 {a}, {out}",
	load:       "VMOVDQU64 {p}, {out}",
	store:      "VMOVDQU64 {a}, {p}",
	shiftLeft:  "VPSLLQ ${n}, {a/m}, {out}",
	shiftRight: "VPSRLQ ${n}, {a/m}, {out}",

	add:      AVX2.add,
	subtract: AVX2.subtract,
	equal:    "VPCMPEQB {b/m}, {a}, K1; VPMOVM2B K1, {out}",
	zipLow:   AVX2.zipLow,
	zipHigh:  AVX2.zipHigh,

	gather:  avx512Gather,
	scatter: avx512Scatter,
}

// avx512Gates has every function. The usual ones need not overwrite an input.
func avx512Gates() map[truth]pattern {
	gates := map[truth]pattern{}
	for t := range 256 {
		gates[truth(t)] = pattern(fmt.Sprintf("VPTERNLOGQ $0x%02x, {c/m}, {b}, {a}", t))
	}
	gates[inA&inB] = "VPANDQ {b/m}, {a}, {out}"
	gates[inB&^inA] = "VPANDNQ {b/m}, {a}, {out}"
	gates[inA|inB] = "VPORQ {b/m}, {a}, {out}"
	gates[inA^inB] = "VPXORQ {b/m}, {a}, {out}"
	return gates
}

// avx512Gather reads the first four pieces of each place as one word, and the
// last two as half of one.
func avx512Gather(f *Func, places []Address) Record {
	var heads [4]*Value
	for i := range heads {
		heads[i] = f.read(f.load, places[i])
	}
	heads = transposePieces(f, heads)
	const halves = "VMOVDQU64 {p}, Y{#out}; VINSERTI64X4 $1, {q}, {out}, {out}"
	a, b := f.read(halves, places[0].Plus(4), places[1].Plus(4)), f.read(halves, places[2].Plus(4), places[3].Plus(4))
	return Record{heads[0], heads[1], heads[2], heads[3], pick(f, a, 0, 2, b, 0, 2), pick(f, a, 1, 3, b, 1, 3)}
}

func avx512Scatter(f *Func, places []Address, r Record) {
	for i, head := range transposePieces(f, [4]*Value(r[:4])) {
		f.write(f.store, head, places[i])
	}
	for i := 0; i < len(places); i += 2 {
		tails := pick(f, r[4], i, i+1, r[5], i, i+1)
		tails = pick(f, tails, 0, 2, tails, 1, 3)
		f.write("VMOVDQU64 Y{#a}, {p}; VEXTRACTI64X4 $1, {a}, {q}", tails, places[i].Plus(4), places[i+1].Plus(4))
	}
}

// transposePieces exchanges piece i of word j with piece j of word i.
func transposePieces(f *Func, x [4]*Value) [4]*Value {
	a, b := pick(f, x[0], 0, 1, x[1], 0, 1), pick(f, x[0], 2, 3, x[1], 2, 3)
	c, d := pick(f, x[2], 0, 1, x[3], 0, 1), pick(f, x[2], 2, 3, x[3], 2, 3)
	return [4]*Value{pick(f, a, 0, 2, c, 0, 2), pick(f, a, 1, 3, c, 1, 3), pick(f, b, 0, 2, d, 0, 2), pick(f, b, 1, 3, d, 1, 3)}
}

// pick returns the word of pieces i and j of a, and k and l of b.
func pick(f *Func, a *Value, i, j int, b *Value, k, l int) *Value {
	return f.apply(pattern("VSHUFI64X2 ${n}, {b/m}, {a}, {out}").with(i|j<<2|k<<4|l<<6), a, b)
}
