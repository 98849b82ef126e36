package compiler

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A program is random steps before, in and after a loop that walks over the
// words. Each step is an operation, and three numbers that pick what it works on.
type program [3][][4]int

const (
	dataWords = 12
	turns     = 3
)

func randomProgram(random *rand.Rand) (p program) {
	for i, length := range []int{3, 150, 40} { // all of the first part may be kept through the loop
		for range length {
			p[i] = append(p[i], [4]int{random.IntN(10), random.Int(), random.Int(), random.IntN(dataWords)})
		}
	}
	return p
}

// operations are what a program needs, on values of type V and addresses of type A.
type operations[V, A any] interface {
	Load(A) V
	Store(A, V)
	And(a, b V) V
	AndNot(a, b V) V
	Or(a, b V) V
	Xor(a, b V) V
	ShiftLeft(a V, n int) V
	Variable(V) V
	Set(v, to V)
}

func perform[V, A any](m operations[V, A], p program, word func(int) A, loop func(body func(word func(int) A))) {
	variable := m.Variable(m.Load(word(0)))
	part := func(steps [][4]int, values []V, word func(int) A) []V {
		for _, s := range steps {
			a, b := values[s[1]%len(values)], values[len(values)-1-s[2]%min(len(values), 4)]
			switch s[0] {
			case 0, 1:
				values = append(values, m.Load(word(s[3])))
			case 2, 3:
				m.Store(word(s[3]), b)
			case 4:
				m.Set(variable, m.Xor(variable, b))
			case 5:
				values = append(values, m.Xor(m.ShiftLeft(a, 1), variable))
			default:
				gates := []func(a, b V) V{m.AndNot, m.Or, m.Xor, func(a, b V) V { return m.And(m.Xor(a, variable), b) }}
				values = append(values, gates[s[0]-6](a, b))
			}
		}
		return values
	}
	before := part(p[0], []V{m.Load(word(1))}, word)
	loop(func(word func(int) A) { part(p[1], slices.Clip(before), word) })
	part(p[2], before, word)
	m.Store(word(0), variable)
}

// direct performs each operation at once.
type direct struct{}

func (direct) Load(at *uint64) *uint64            { return new(*at) }
func (direct) Store(at, v *uint64)                { *at = *v }
func (direct) And(a, b *uint64) *uint64           { return new(*a & *b) }
func (direct) AndNot(a, b *uint64) *uint64        { return new(*a &^ *b) }
func (direct) Or(a, b *uint64) *uint64            { return new(*a | *b) }
func (direct) Xor(a, b *uint64) *uint64           { return new(*a ^ *b) }
func (direct) ShiftLeft(a *uint64, n int) *uint64 { return new(*a << n) }
func (direct) Variable(v *uint64) *uint64         { return new(*v) }
func (direct) Set(v, to *uint64)                  { *v = *to }

// An interpreter runs the x86 assembly of a program, on 64 bits of each word.
type interpreter struct {
	registers map[string]*uint64
	words     []uint64
	wordBytes uint64
}

func (in interpreter) operand(text string) *uint64 {
	if n, err := strconv.ParseUint(strings.TrimPrefix(text, "$"), 0, 64); err == nil {
		return &n
	}
	if strings.HasSuffix(text, ")") {
		return &in.words[in.address(text)/in.wordBytes]
	}
	if in.registers[text] == nil {
		in.registers[text] = new(uint64)
	}
	return in.registers[text]
}

func (in interpreter) address(text string) uint64 {
	offset, base, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	return *in.operand(offset) + *in.operand(base)
}

func (in interpreter) run(source string) {
	lines := strings.Split(source, "\n")
	for i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "(FP)") }) + 1; lines[i] != "\tVZEROUPPER"; i++ {
		name, rest, _ := strings.Cut(strings.TrimSpace(lines[i]), " ")
		operands := strings.Split(rest, ", ")
		from, to := func(i int) uint64 { return *in.operand(operands[i]) }, in.operand(operands[len(operands)-1])
		switch strings.TrimSuffix(strings.TrimSuffix(name, "Q"), "64") {
		case "VMOVDQU", "VMOVDQA", "MOVL":
			*to = from(0)
		case "VPAND":
			*to = from(0) & from(1)
		case "VPANDN":
			*to = from(0) &^ from(1)
		case "VPOR":
			*to = from(0) | from(1)
		case "VPXOR":
			*to = from(0) ^ from(1)
		case "VPSLL":
			*to = from(1) << from(0)
		case "VPTERNLOG":
			var result uint64
			for bit := range 64 {
				result |= from(0) >> (from(3)>>bit&1<<2 | from(2)>>bit&1<<1 | from(1)>>bit&1) & 1 << bit
			}
			*to = result
		case "LEA":
			*to = in.address(operands[0])
		case "ADD":
			*to += from(0)
		case "DECL":
			if *to--; *to == 0 {
				i++ // past the jump
			}
		case "JNZ":
			i = slices.Index(lines, rest+":")
		default:
			if !strings.HasSuffix(name, ":") {
				panic("unknown instruction " + name)
			}
		}
	}
}

// With few registers, most values are spilled, and with many, few are.
func TestCompiledProgramsDoWhatTheyDescribe(t *testing.T) {
	for _, target := range []Target{*AVX2, *AVX512} {
		for _, target.registers = range []int{9, target.registers} {
			t.Run(fmt.Sprint(target.dialect, target.registers), func(t *testing.T) {
				random := rand.New(rand.NewPCG(1, 1))
				for range 25 {
					testProgram(t, &target, random)
				}
			})
		}
	}
}

func testProgram(t *testing.T, target *Target, random *rand.Rand) {
	p, want := randomProgram(random), make([]uint64, dataWords+turns)
	for i := range want {
		want[i] = random.Uint64()
	}
	got := append(slices.Clone(want), make([]uint64, 100)...)

	perform(direct{}, p, func(i int) *uint64 { return &want[i] }, func(body func(func(int) *uint64)) {
		for turn := range turns {
			body(func(i int) *uint64 { return &want[turn+i] })
		}
	})
	file := NewFile(target)
	file.Func("f", func(f *Func) {
		words := f.Words("words", len(got))
		f.SpillTo(words.Plus(len(want)))
		perform(f, p, words.Plus, func(body func(func(int) Address)) {
			f.Loop(turns, []Walk{words.By(1)}, func(at []Address) { body(at[0].Plus) })
		})
	})
	interpreter{map[string]*uint64{}, got, uint64(target.WordBytes)}.run(file.Source())
	if !slices.Equal(got[:len(want)], want) {
		t.Fatalf("%s\n got %x\nwant %x", file.Source(), got[:len(want)], want)
	}
}

func TestGatesFuseWhereTheTargetCan(t *testing.T) {
	for target, want := range map[*Target]int{AVX2: 2, AVX512: 1} {
		file := NewFile(target)
		file.Func("f", func(f *Func) {
			w := f.Words("w", 3)
			f.Store(w, f.Or(f.And(f.Load(w), f.Load(w.Plus(1))), f.Load(w.Plus(2))))
		})
		if got := strings.Count(file.Source(), "\tVP"); got != want {
			t.Errorf("%s\nhas %d gates, want %d", file.Source(), got, want)
		}
	}
}

func TestAWalkCannotLeaveItsArray(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the last turn writes word 10 of 10, yet the function compiles")
		}
	}()
	NewFile(AVX2).Func("f", func(f *Func) {
		f.Loop(4, []Walk{f.Words("w", 10).By(3)}, func(at []Address) { f.Store(at[0].Plus(1), f.Bytes(0)) })
	})
}
