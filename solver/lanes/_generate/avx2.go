package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/reg"
)

const wordBytes = 32

func avx2Circuit() {
	function("circuitAVX2", "w")
	circuit{avx2{}, address{pointer: argument(0)}}.round()
	finish()
}

// avx2 is the machine whose words are YMM registers, and whose values are
// avo's operands. Avo does not spill, so at most 16 may be live at once.
type avx2 struct{}

func (avx2) Operand(a address) value {
	return Mem{Base: a.pointer.(reg.Register), Disp: a.offset * wordBytes}
}

func (m avx2) Load(a address) value             { return register(m.Operand(a)) }
func (m avx2) Store(a address, v value)         { VMOVDQU(register(v), m.Operand(a).(Op)) }
func (avx2) Bytes(b uint8) value                { return splat(b) }
func (avx2) And(a, b value) value               { return apply(VPAND, a, b) }
func (avx2) AndNot(a, b value) value            { return apply(VPANDN, b, a) }
func (avx2) Or(a, b value) value                { return apply(VPOR, a, b) }
func (avx2) Xor(a, b value) value               { return apply(VPXOR, a, b) }
func (avx2) ShiftLeft(a value, bits int) value  { return apply(VPSLLQ, a, U8(bits)) }
func (avx2) ShiftRight(a value, bits int) value { return apply(VPSRLQ, a, U8(bits)) }
func (avx2) Set(variable, to value)             { VMOVDQU(to.(Op), variable.(Op)) }

func (m avx2) Variable(initial value) value {
	v := YMM()
	m.Set(v, initial)
	return v
}

func (avx2) Loop(n int, walks []walk, body func([]address)) {
	at := make([]address, len(walks))
	for i, w := range walks {
		pointer := GP64()
		LEAQ(avx2{}.Operand(w.from).(Mem), pointer)
		at[i].pointer = pointer
	}
	repeat(n, func() {
		body(at)
		for i, w := range walks {
			ADDQ(I32(w.stride*wordBytes), at[i].pointer.(Op))
		}
	})
}

// apply emits a two-operand instruction, with a and b in Intel's order, and
// returns the register that holds its result. Only b is read from memory.
func apply[F func(...Op) | func(Op, Op, Op)](instruction F, a, b value) Op {
	first, result := register(a), YMM()
	switch emit := any(instruction).(type) {
	case func(...Op):
		emit(b.(Op), first, result)
	case func(Op, Op, Op):
		emit(b.(Op), first, result)
	}
	return result
}

// register returns v in a register, loading it if it is in memory.
func register(v value) Op {
	memory, ok := v.(Mem)
	if !ok {
		return v.(Op)
	}
	r := YMM()
	VMOVDQU(memory, r)
	return r
}

var loops int

// repeat emits a loop that runs body n times.
func repeat(n int, body func()) {
	loops++
	label, left := fmt.Sprint("loop", loops), GP32()
	MOVL(U32(n), left)
	Label(label)
	body()
	DECL(left)
	JNZ(LabelRef(label))
}

var constants = map[string]Mem{}

// constant returns a word in read-only memory, whose byte i is at(i).
func constant(name string, at func(i int) uint8) Mem {
	if _, ok := constants[name]; !ok {
		constants[name] = GLOBL(name, RODATA|NOPTR)
		for i := 0; i < wordBytes; i += 8 {
			var eight uint64
			for j := range 8 {
				eight |= uint64(at(i+j)) << (8 * j)
			}
			DATA(i, U64(eight))
		}
	}
	return constants[name]
}

// splat returns the constant that has b in every byte.
func splat(b uint8) Mem {
	return constant(fmt.Sprintf("bytes%02x", b), func(int) uint8 { return b })
}

// table returns a constant for VPSHUFB, which maps each i < 16 to at(i).
func table(name string, at func(i int) uint8) Mem {
	return constant(name, func(i int) uint8 { return at(i % 16) })
}

// function begins a function whose parameters are all pointers. Package lanes
// declares their types.
func function(name string, parameters ...string) {
	signature := "func("
	for _, p := range parameters {
		signature += p + " *byte,"
	}
	TEXT(name, 0, signature+")")
}

func argument(i int) reg.Register { return Load(ParamIndex(i), GP64()) }

func finish() {
	VZEROUPPER()
	RET()
}
