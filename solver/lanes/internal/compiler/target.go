package compiler

import (
	"strconv"
	"strings"
)

// A Target is an instruction set.
type Target struct {
	WordBytes int

	registers int // for words
	pointers  int // registers for pointers and loop counters
	dialect
	// memoryOperands says that most instructions can read an input from memory.
	memoryOperands bool
	// keepsStores says that there are registers enough to keep a stored word for a later load.
	keepsStores bool

	// gates has the instructions that compute a function of {a}, {b} and {c}.
	gates map[truth]pattern

	move, load, store     pattern
	shiftLeft, shiftRight pattern

	add, subtract, equal pattern
	zipLow, zipHigh      pattern

	gather  func(f *Func, places []Address) Record
	scatter func(f *Func, places []Address, r Record)
}

// A dialect writes all of a target's text that is not an operation on words.
type dialect interface {
	// file wraps the functions, which are text, into a source file.
	file(functions string, c *constants) string
	function(f *Func, body string) string

	register(number int) string
	memory(at Address) string
	constant(c *constants, at Address) string

	argument(name string, p *pointer) string
	follow(at Address, p *pointer) string
	loopStart(l *loop) string
	loopEnd(l *loop) string
}

// A pattern is the text of an instruction, or of several with ";" between them.
//
//	{a} to {c}  the register of an input
//	{a/m}       likewise, or its place in memory
//	{out}       the register of the result; without it, the result replaces {a}
//	{#a}        the number of a register
//	{p}, {q}    an address
//	{n}         a number that the description chooses
type pattern string

var inputNames = [...]string{"a", "b", "c"}

func (p pattern) with(n int) pattern {
	return pattern(strings.ReplaceAll(string(p), "{n}", strconv.Itoa(n)))
}

func (p pattern) replacesInput() bool { return !strings.Contains(string(p), "out}") }

func (p pattern) has(input int) bool { return strings.Contains(string(p), "{"+inputNames[input]) }

func (p pattern) readsMemory(input int) bool {
	return strings.Contains(string(p), "{"+inputNames[input]+"/m}")
}

// A truth is a function of up to three bits, as the table of its eight results.
// Applying Go's operators to the tables of the inputs gives a function's table.
type truth uint8

const (
	inA truth = 0xf0
	inB truth = 0xcc
	inC truth = 0xaa

	choice = inA&inB | ^inA&inC // b where a is set, and c elsewhere
)

var inputs = [...]truth{inA, inB, inC}

// of returns the function that results from giving t other functions as inputs.
func (t truth) of(in [3]truth) (result truth) {
	for row := range 8 {
		a, b, c := in[0]>>row&1, in[1]>>row&1, in[2]>>row&1
		result |= t >> (a<<2 | b<<1 | c) & 1 << row
	}
	return result
}
