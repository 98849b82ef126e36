package compiler

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// NEON needs only the Advanced SIMD of ARMv8.0.
var NEON = &Target{
	WordBytes: 16, registers: 32, pointers: neonPointers, dialect: arm64{}, keepsStores: true,

	gates: map[truth]pattern{
		inA & inB:          "VAND {b}, {a}, {out}",
		inA &^ inB:         "VBIC({#b}, {#a}, {#out})",
		inA | inB:          "VORR {b}, {a}, {out}",
		inA ^ inB:          "VEOR {b}, {a}, {out}",
		choice:             "VBSL {c}, {b}, {a}",
		inC&inB | ^inC&inA: "VBIT {c}, {b}, {a}",
		inC&inA | ^inC&inB: "VBIF {c}, {b}, {a}",
	},
	move:       "VMOV {a}, {out}",
	load:       "FMOVQ {p}, F{#out}",
	store:      "FMOVQ F{#a}, {p}",
	shiftLeft:  "VSHL ${n}, V{#a}.D2, V{#out}.D2",
	shiftRight: "VUSHR ${n}, V{#a}.D2, V{#out}.D2",

	add:      "VADD {b}, {a}, {out}",
	subtract: "VSUB {b}, {a}, {out}",
	equal:    "VCMEQ {b}, {a}, {out}",
	zipLow:   "VZIP1 {b}, {a}, {out}",
	zipHigh:  "VZIP2 {b}, {a}, {out}",

	gather: func(f *Func, places []Address) (r Record) {
		for i := range r {
			r[i] = f.read(f.load, places[0].Plus(i))
		}
		return r
	},
	scatter: func(f *Func, places []Address, r Record) {
		for i, v := range r {
			f.write(f.store, v, places[0].Plus(i))
		}
	},
}

// Pointers are in R0 to R14, and R15 points to the constants.
const neonPointers = 15

// arm64 is the dialect of NEON.
type arm64 struct{}

func (arm64) file(functions string, c *constants) string {
	return assemblyFile(`
// The assembler lacks this instruction: Vd = Vn &^ Vm.
#define VBIC(m, n, d) WORD $(0x4e601c00 | (m)<<16 | (n)<<5 | (d))
`, functions, c)
}

func (arm64) function(f *Func, body string) string {
	const address, word = `(?P<offset>\d+)\(R(?P<pointer>\d+)\)`, `F(?P<word>\d+)`
	body = pairUp(body, regexp.MustCompile("^FMOVQ "+address+", "+word), "FLDPQ %d(R%d), (F%d, F%d)\n")
	body = pairUp(body, regexp.MustCompile("^FMOVQ "+word+", "+address), "FSTPQ (F%[3]d, F%[4]d), %[1]d(R%[2]d)\n")
	return assemblyFunction(f, fmt.Sprintf("MOVD $constants<>(SB), R%d; %sRET\n", neonPointers, body))
}

// pairUp joins two instructions that move a word, where the words are neighbours
// in memory. The format two takes an offset, a pointer and two registers.
func pairUp(body string, one *regexp.Regexp, two string) string {
	const farthest = 1008 // offset that the joint instruction can have
	number := func(match []string, name string) int {
		n, _ := strconv.Atoi(match[one.SubexpIndex(name)])
		return n
	}
	var lines, last []string
	for line := range strings.Lines(body) {
		this := one.FindStringSubmatch(line)
		if this == nil || last == nil || number(this, "pointer") != number(last, "pointer") ||
			number(this, "offset") != number(last, "offset")+PieceBytes || number(last, "offset") > farthest {
			lines, last = append(lines, line), this
			continue
		}
		lines[len(lines)-1] = fmt.Sprintf(two, number(last, "offset"), number(last, "pointer"), number(last, "word"), number(this, "word"))
		last = nil
	}
	return strings.Join(lines, "")
}

func (arm64) register(number int) string { return fmt.Sprintf("V%d.B16", number) }

func (arm64) memory(at Address) string { return fmt.Sprintf("%d(R%d)", at.offset(), at.base.register) }

func (arm64) constant(_ *constants, at Address) string {
	return fmt.Sprintf("%d(R%d)", at.offset(), neonPointers)
}

func (arm64) argument(name string, p *pointer) string {
	return fmt.Sprintf("MOVD %s+%d(FP), R%d", name, pointerBytes*p.parameter, p.register)
}

func (a arm64) follow(at Address, p *pointer) string {
	return fmt.Sprintf("MOVD %s, R%d", a.memory(at), p.register)
}

func (arm64) loopStart(l *loop) string {
	var text strings.Builder
	for i, w := range l.walks {
		fmt.Fprintf(&text, "ADD $%d, R%d, R%d; ", w.from.offset(), w.from.base.register, l.pointers[i].register)
	}
	return text.String() + fmt.Sprintf("MOVD $%d, R%d; loop%d:", l.turns, l.counter.register, l.number)
}

func (arm64) loopEnd(l *loop) string {
	var text strings.Builder
	for i, p := range l.pointers {
		fmt.Fprintf(&text, "ADD $%d, R%d; ", l.walks[i].stride*p.elementBytes, p.register)
	}
	return text.String() + fmt.Sprintf("SUB $1, R%[1]d; CBNZ R%[1]d, loop%d", l.counter.register, l.number)
}
