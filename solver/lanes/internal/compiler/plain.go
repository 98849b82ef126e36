package compiler

import (
	"fmt"
	"strings"
)

// Plain is Go. Its words are uint64s, and its registers variables.
var Plain = &Target{
	WordBytes: 8, registers: 32, pointers: 16, dialect: golang{}, memoryOperands: true,

	gates: map[truth]pattern{
		inA & inB:  "{out} = {a/m} & {b/m}",
		inA &^ inB: "{out} = {a/m} &^ {b/m}",
		inA | inB:  "{out} = {a/m} | {b/m}",
		inA ^ inB:  "{out} = {a/m} ^ {b/m}",
	},
	move:       "{out} = {a}",
	load:       "{out} = {p}",
	store:      "{p} = {a}",
	shiftLeft:  "{out} = {a} << {n}",
	shiftRight: "{out} = {a} >> {n}",

	// Package lanes has these functions.
	add:      "{out} = addBytes({a/m}, {b/m})",
	subtract: "{out} = subtractBytes({a/m}, {b/m})",
	equal:    "{out} = equalBytes({a/m}, {b/m})",
}

// golang is the dialect of Plain. Its pointers point to arrays, so that a
// constant index needs no check.
type golang struct{}

func (golang) file(functions string, _ *constants) string { return "package lanes\n" + functions }

func (g golang) function(f *Func, body string) string {
	var parameters, variables []string
	for _, v := range f.steps {
		if v.kind == argument {
			parameters = append(parameters, fmt.Sprintf("p%d *[%d]uint64", v.pointer.register, v.pointer.length))
		}
	}
	for number := range f.registers {
		if strings.Contains(body, g.register(number)+" =") {
			variables = append(variables, g.register(number))
		}
	}
	return fmt.Sprintf("\nfunc %s(%s) {\nvar %s uint64\n%s}\n", f.name, strings.Join(parameters, ", "), strings.Join(variables, ", "), body)
}

func (golang) register(number int) string { return fmt.Sprint("r", number) }

func (golang) memory(at Address) string { return fmt.Sprintf("p%d[%d]", at.base.register, at.index) }

func (golang) constant(c *constants, at Address) string {
	return fmt.Sprintf("%#x", c.eight(at.offset()))
}

func (golang) argument(string, *pointer) string { return "" }

func (golang) follow(Address, *pointer) string { panic("plain Go follows no pointers") }

func (golang) loopStart(l *loop) string {
	text := fmt.Sprintf("for i := 0; i < %d; i++ {", l.turns)
	for i, w := range l.walks {
		p := l.pointers[i]
		text += fmt.Sprintf("\np%d := (*[%d]uint64)(p%d[%d+%d*i:])", p.register, p.length, w.from.base.register, w.from.index, w.stride)
	}
	return text
}

func (golang) loopEnd(*loop) string { return "}" }
