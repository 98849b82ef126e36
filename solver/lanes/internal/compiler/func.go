// Package compiler turns a description of work on words into plain Go, or into
// assembly for AVX2, AVX-512 or NEON.
//
// A word is as wide as the [Target] makes it. A description is Go code that
// calls the methods of a [Func], which records them as a list of steps. It has
// no branches, only loops with a fixed number of turns. The steps between one
// end of a loop and the next are a block. Compiling takes three passes:
//
//	func.go      While recording, a load reuses what the block has loaded or
//	             stored there, and a store cancels the one that it overwrites.
//	fuse.go      Gates merge, where the target has gates with three inputs.
//	allocate.go  Values get registers, and the steps become text.
//
// A mistake in a description is a panic.
package compiler

import "fmt"

// A Func is a function whose parameters are all pointers.
type Func struct {
	*Target
	name       string
	parameters []string
	steps      []*Value
	spills     Address
	constants  *constants

	// Of the current block:
	block    int
	contents map[Address]*Value
	stores   map[Address]*Value
}

// A Value is a step of a function, and the word that it yields, if any.
type Value struct {
	kind  kind
	in    []*Value
	at    []Address
	block int

	truth    truth   // of a gate
	pattern  pattern // of an instruction
	commutes bool    // likewise
	pointer  *pointer
	loop     *loop

	placement
}

type kind int

const (
	cancelled   kind = iota
	load             // at[0]
	gate             // truth, of in
	instruction      // pattern, with in and at
	variable         // that starts as in[0]
	store            // in[0] at at[0]
	write            // an instruction that yields nothing
	set              // in[0] to in[1]
	argument         // pointer
	follow           // pointer, from at[0]
	loopStart
	loopEnd
)

// An Address is an element of an array. Within a block, a description must not
// write a word through one pointer and also reach it through another.
type Address struct {
	base  *pointer
	index int
}

// Plus returns the address n elements on.
func (a Address) Plus(n int) Address { return Address{a.base, a.index + n} }

func (a Address) offset() int { return a.index * a.base.elementBytes }

// A pointer is the start of an array.
type pointer struct {
	length, elementBytes int
	parameter            int // its place, if it is one
	register             int
	lastUse              int // the step
}

// A Walk is an address that advances with each turn of a loop.
type Walk struct {
	from   Address
	stride int
}

// By returns the walk from this address that advances by stride elements.
func (a Address) By(stride int) Walk { return Walk{a, stride} }

type loop struct {
	number, turns int
	walks         []Walk
	pointers      []*pointer // one for each walk
	counter       *pointer   // no array, but it needs the same kind of register
}

func (f *Func) record(v *Value) *Value {
	for _, a := range v.at {
		if a.index < 0 || a.index >= a.base.length {
			panic(fmt.Sprintf("%s: element %d of %d", f.name, a.index, a.base.length))
		}
	}
	v.block, v.register = f.block, none
	f.steps = append(f.steps, v)
	return v
}

func (f *Func) newBlock() {
	f.block++
	f.contents, f.stores = map[Address]*Value{}, map[Address]*Value{}
}

// Words declares the next parameter, which points to so many words.
func (f *Func) Words(name string, length int) Address { return f.declare(name, length, f.WordBytes) }

// Pointers declares the next parameter, which points to so many pointers.
func (f *Func) Pointers(name string, length int) Address {
	return f.declare(name, length, pointerBytes)
}

const pointerBytes = 8

func (f *Func) declare(name string, length, elementBytes int) Address {
	p := &pointer{length: length, elementBytes: elementBytes, parameter: len(f.parameters)}
	f.parameters = append(f.parameters, name)
	f.record(&Value{kind: argument, pointer: p})
	return Address{base: p}
}

// SpillTo gives the function the words from an address on, for values that do
// not fit in registers. Unlike the stack, they can be aligned.
func (f *Func) SpillTo(words Address) { f.spills = words }

// follow returns the array of 16-byte pieces that the pointer at an address points to.
func (f *Func) follow(at Address, pieces int) Address {
	p := &pointer{length: pieces, elementBytes: PieceBytes}
	f.record(&Value{kind: follow, pointer: p, at: []Address{at}})
	return Address{base: p}
}

// Load returns the word that is now at an address. It is read only when it is
// needed, if possible by the instruction that needs it.
func (f *Func) Load(at Address) *Value {
	if f.contents[at] == nil {
		f.contents[at] = f.record(&Value{kind: load, at: []Address{at}})
	}
	return f.contents[at]
}

// Store writes a word.
func (f *Func) Store(at Address, v *Value) {
	if overwritten := f.stores[at]; overwritten != nil {
		overwritten.kind = cancelled
	}
	f.contents[at], f.stores[at] = v, f.record(&Value{kind: store, in: []*Value{v}, at: []Address{at}})
	if !f.keepsStores || v.kind == variable { // a later load is to read memory
		f.contents[at], f.stores[at] = nil, nil
	}
}

// Variable returns a value that [Func.Set] may change from one turn of a loop
// to the next.
func (f *Func) Variable(initial *Value) *Value {
	return f.record(&Value{kind: variable, in: []*Value{initial}})
}

// Set changes a variable for the steps that follow.
func (f *Func) Set(v, to *Value) { f.record(&Value{kind: set, in: []*Value{v, to}}) }

// Loop runs body so many times, giving it the current address of each walk. A
// value from before the loop that is used in it or after it keeps its register
// all that time.
func (f *Func) Loop(turns int, walks []Walk, body func(at []Address)) {
	l := &loop{number: f.block, turns: turns, walks: walks, counter: new(pointer)}
	var from, at []Address
	for _, w := range walks {
		p := &pointer{length: w.from.base.length - w.from.index - (turns-1)*w.stride, elementBytes: w.from.base.elementBytes}
		l.pointers, from, at = append(l.pointers, p), append(from, w.from), append(at, Address{base: p})
	}
	f.record(&Value{kind: loopStart, loop: l, at: from})
	f.newBlock()
	body(at)
	f.record(&Value{kind: loopEnd, loop: l})
	f.newBlock()
}
