package compiler

import (
	"fmt"
	"strings"
)

// x86 is the dialect of AVX2 and AVX-512: the letter of their registers.
type x86 string

// x86Pointers leaves out R15, which holds the global offset table in a shared library.
var x86Pointers = [...]string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}

func (x86) file(functions string, c *constants) string { return assemblyFile("", functions, c) }

func (x86) function(f *Func, body string) string {
	return assemblyFunction(f, body+"VZEROUPPER; RET\n")
}

func (x x86) register(number int) string { return fmt.Sprint(string(x), number) }

func (x86) memory(at Address) string {
	return fmt.Sprintf("%d(%s)", at.offset(), x86Pointers[at.base.register])
}

func (x86) constant(_ *constants, at Address) string {
	return fmt.Sprintf("constants<>+%d(SB)", at.offset())
}

func (x86) argument(name string, p *pointer) string {
	return fmt.Sprintf("MOVQ %s+%d(FP), %s", name, pointerBytes*p.parameter, x86Pointers[p.register])
}

func (x x86) follow(at Address, p *pointer) string {
	return fmt.Sprintf("MOVQ %s, %s", x.memory(at), x86Pointers[p.register])
}

func (x x86) loopStart(l *loop) string {
	var text strings.Builder
	for i, w := range l.walks {
		fmt.Fprintf(&text, "LEAQ %s, %s; ", x.memory(w.from), x86Pointers[l.pointers[i].register])
	}
	return text.String() + fmt.Sprintf("MOVL $%d, %s; loop%d:", l.turns, x86Pointers[l.counter.register], l.number)
}

func (x86) loopEnd(l *loop) string {
	var text strings.Builder
	for i, p := range l.pointers {
		fmt.Fprintf(&text, "ADDQ $%d, %s; ", l.walks[i].stride*p.elementBytes, x86Pointers[p.register])
	}
	return text.String() + fmt.Sprintf("DECL %s; JNZ loop%d", x86Pointers[l.counter.register], l.number)
}
