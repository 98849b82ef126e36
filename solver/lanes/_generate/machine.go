package main

// A machine emits code for operations on words, which hold a bit for each
// lane. A new instruction set needs only this interface to run the circuit.
type machine interface {
	// Load reads a word into a register.
	Load(address) value
	// Operand reads a word for one use, which must come before the next store
	// to it. That lets a back end fold the read into the instruction.
	Operand(address) value
	Store(address, value)

	// Bytes returns the word that has b in every byte.
	Bytes(b uint8) value
	And(a, b value) value
	AndNot(a, b value) value // a &^ b
	Or(a, b value) value
	Xor(a, b value) value
	// ShiftLeft and ShiftRight shift each 64 bits of a word.
	ShiftLeft(a value, bits int) value
	ShiftRight(a value, bits int) value

	// Variable returns a value that Set may change from one turn of a loop to
	// the next.
	Variable(initial value) value
	Set(variable, to value)
	// Loop runs body n times, giving it the current address of each walk.
	Loop(n int, walks []walk, body func(at []address))
}

// A value is a word as a back end knows it: a register, a name.
type value any

// An address is a number of words past a back end's pointer.
type address struct {
	pointer any
	offset  int
}

func (a address) plus(words int) address { return address{a.pointer, a.offset + words} }

// A walk is an address that advances with each turn of a loop.
type walk struct {
	from   address
	stride int
}
