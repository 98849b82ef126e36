package compiler

import "fmt"

// And returns a & b.
func (f *Func) And(a, b *Value) *Value {
	if a == b {
		return a
	}
	return f.gate(inA&inB, a, b)
}

// AndNot returns a &^ b.
func (f *Func) AndNot(a, b *Value) *Value { return f.gate(inA&^inB, a, b) }

// Or returns a | b.
func (f *Func) Or(a, b *Value) *Value { return f.gate(inA|inB, a, b) }

// Xor returns a ^ b.
func (f *Func) Xor(a, b *Value) *Value { return f.gate(inA^inB, a, b) }

// Twice returns twice | once&x: the bits that are in at least two of some words,
// given those in one and in two of the words before x. At first twice may be nil.
func (f *Func) Twice(once, twice, x *Value) *Value {
	switch {
	case twice == nil:
		return f.And(once, x)
	case f.gates[choice] != "":
		return f.gate(choice, x, once, twice)
	}
	return f.Or(twice, f.And(once, x))
}

// Choose returns a where mask is set, and b elsewhere.
func (f *Func) Choose(mask, a, b *Value) *Value {
	if f.gates[choice] != "" {
		return f.gate(choice, mask, a, b)
	}
	return f.Xor(b, f.And(mask, f.Xor(a, b)))
}

func (f *Func) gate(t truth, in ...*Value) *Value {
	return f.record(&Value{kind: gate, truth: t, in: in})
}

// ShiftLeft shifts each 64 bits of a word.
func (f *Func) ShiftLeft(a *Value, n int) *Value { return f.apply(f.shiftLeft.with(n), a) }

// ShiftRight shifts each 64 bits of a word.
func (f *Func) ShiftRight(a *Value, n int) *Value { return f.apply(f.shiftRight.with(n), a) }

// SwapBits exchanges the bits of b in mask with those of a, n places higher.
func (f *Func) SwapBits(a, b, mask *Value, n int) (_, _ *Value) {
	if f.gates[choice] != "" {
		down, up := f.ShiftRight(a, n), f.ShiftLeft(b, n)
		return f.gate(choice, mask, a, up), f.gate(choice, mask, down, b)
	}
	differ := f.And(f.Xor(f.ShiftRight(a, n), b), mask)
	b = f.Xor(b, differ)
	return f.Xor(a, f.ShiftLeft(differ, n)), b
}

// Bytes returns the word that has b in every byte.
func (f *Func) Bytes(b uint8) *Value { return f.Load(f.constants.add(b)) }

// The next three operations take each byte as a number.

// Add returns a + b.
func (f *Func) Add(a, b *Value) *Value { return f.applyEitherWay(f.add, a, b) }

// Subtract returns a - b.
func (f *Func) Subtract(a, b *Value) *Value { return f.apply(f.subtract, a, b) }

// Equal returns 0xff where a equals b, and 0 elsewhere.
func (f *Func) Equal(a, b *Value) *Value { return f.applyEitherWay(f.equal, a, b) }

// PieceBytes is the size of the pieces of a word, within which bytes can move.
// Plain Go has none of the operations that move them.
const PieceBytes = 16

// Zip interleaves the bytes of a and b, piece by piece: low takes the first
// half of each piece, and high the second.
func (f *Func) Zip(a, b *Value) (low, high *Value) {
	return f.apply(f.zipLow, a, b), f.apply(f.zipHigh, a, b)
}

// A Record is 96 bytes from each of as many places as a word has pieces. Piece j
// of word i is piece i of place j.
type Record [6]*Value

// Gather reads a record from where some pointers point: the one at first, and
// those every stride after it.
func (f *Func) Gather(first Address, stride int) Record { return f.gather(f, f.places(first, stride)) }

// Scatter is the reverse of [Func.Gather].
func (f *Func) Scatter(first Address, stride int, r Record) { f.scatter(f, f.places(first, stride), r) }

func (f *Func) places(first Address, stride int) []Address {
	places := make([]Address, f.WordBytes/PieceBytes)
	for i := range places {
		places[i] = f.follow(first.Plus(i*stride), len(Record{}))
	}
	return places
}

func (f *Func) apply(p pattern, in ...*Value) *Value {
	if p == "" {
		panic(fmt.Sprintf("%s: the target lacks an operation", f.name))
	}
	return f.record(&Value{kind: instruction, pattern: p, in: in})
}

func (f *Func) applyEitherWay(p pattern, a, b *Value) *Value {
	v := f.apply(p, a, b)
	v.commutes = true
	return v
}

func (f *Func) read(p pattern, at ...Address) *Value {
	return f.record(&Value{kind: instruction, pattern: p, at: at})
}

func (f *Func) write(p pattern, v *Value, at ...Address) {
	f.record(&Value{kind: write, pattern: p, in: []*Value{v}, at: at})
}
