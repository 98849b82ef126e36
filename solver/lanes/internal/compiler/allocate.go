package compiler

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An allocator writes the steps of a function in order, and gives registers to
// their values as it goes. When none is free, it takes the one whose value is
// needed last, and spills that value unless memory has it already.
type allocator struct {
	*Func
	text    strings.Builder
	now     int        // the step
	live    []*Value   // those that are still needed
	holders []*pointer // by register
}

// soon is the number of steps within which a second use makes it worth loading
// a value that an instruction could read from memory.
const soon = 28

// allocate returns the text of the function's steps.
func (f *Func) allocate() string {
	f.findLifetimes()
	a := &allocator{Func: f, holders: make([]*pointer, f.pointers)}
	for i, v := range f.steps {
		a.now = i
		a.step(v)
		a.live = append(a.live, v)
		a.forgetDead()
	}
	return a.text.String()
}

func (a *allocator) step(v *Value) {
	switch v.kind {
	case load:
		if v.home = &v.at[0]; v.pinned {
			a.fetch(v, nil)
			v.home = nil
		}
	case gate, instruction:
		a.compute(v)
	case variable:
		v.register = a.freeRegister(v.in)
		a.copy(v.in[0], v.register)
	case set:
		a.copy(v.in[1], v.in[0].register)
	case store:
		a.rescue(v.at[0])
		a.fetch(v.in[0], nil)
		a.emit(a.store, v.in, none, v.at...)
	case write:
		a.fetch(v.in[0], nil)
		a.emit(v.pattern, v.in, none, v.at...)
	case argument:
		a.hold(v.pointer)
		a.line(a.argument(a.parameters[v.pointer.parameter], v.pointer))
	case follow:
		a.hold(v.pointer)
		a.line(a.dialect.follow(v.at[0], v.pointer))
	case loopStart:
		for _, p := range v.loop.all() {
			a.hold(p)
		}
		a.line(a.loopStart(v.loop))
	case loopEnd:
		a.line(a.loopEnd(v.loop))
	}
}

// compute writes a step in the form that needs the fewest loads and copies.
func (a *allocator) compute(v *Value) {
	best := slices.MinFunc(a.forms(v), func(x, y form) int { return cmp.Compare(a.cost(x), a.cost(y)) })
	for i, in := range best.in {
		if !a.staysInMemory(best, i) {
			a.fetch(in, best.in)
		}
	}
	spent := slices.IndexFunc(best.in, a.mayOverwrite)
	if spent == 0 || spent > 0 && !best.replacesInput() {
		v.register = best.in[spent].register
		a.emit(best.pattern, best.in, v.register, v.at...)
		best.in[spent].register = none
		return
	}
	v.register = a.freeRegister(best.in)
	if best.replacesInput() {
		a.copy(best.in[0], v.register)
		best.in = append([]*Value{v}, best.in[1:]...)
	}
	a.emit(best.pattern, best.in, v.register, v.at...)
}

func (a *allocator) cost(f form) (extra int) {
	for i, in := range f.in {
		if in.register == none && !a.staysInMemory(f, i) {
			extra++
		}
	}
	if f.replacesInput() && !a.spare(f.in[0]) {
		extra++
	}
	return extra
}

func (a *allocator) staysInMemory(f form, input int) bool {
	return f.readsMemory(input) && !a.neededSoon(f.in[input])
}

// mayOverwrite reports whether a value has a register that it can give up.
func (a *allocator) mayOverwrite(v *Value) bool { return v.register != none && a.spare(v) }

// spare reports whether a value needs no register after this step.
func (a *allocator) spare(v *Value) bool {
	return a.nextUse(v) == none || a.memoryOperands && v.home != nil && !a.neededSoon(v)
}

func (a *allocator) neededSoon(v *Value) bool {
	next := a.nextUse(v)
	return next != none && next <= a.now+soon
}

// nextUse returns the first step after this one that needs a value, or none.
func (a *allocator) nextUse(v *Value) int {
	if i, _ := slices.BinarySearch(v.uses, a.now+1); i < len(v.uses) {
		return v.uses[i]
	}
	return none
}

func (a *allocator) forgetDead() {
	a.live = slices.DeleteFunc(a.live, func(v *Value) bool { return a.nextUse(v) == none })
}

// fetch brings a value into a register, but not into one of those of keep.
func (a *allocator) fetch(v *Value, keep []*Value) {
	if v.register == none {
		register := a.freeRegister(keep)
		a.copy(v, register)
		v.register = register
	}
}

// rescue takes into a register the value that a store is about to overwrite.
func (a *allocator) rescue(at Address) {
	for _, v := range a.live {
		if v.home != nil && *v.home == at {
			a.fetch(v, nil)
			v.home = nil
		}
	}
}

// freeRegister returns a register that no value has, and takes none from keep.
func (a *allocator) freeRegister(keep []*Value) int {
	taken, victim := make([]bool, a.registers), (*Value)(nil)
	for _, v := range a.live {
		if v.register == none {
			continue
		}
		taken[v.register] = true
		if !v.pinned && !slices.Contains(keep, v) && (victim == nil || a.nextUse(v) > a.nextUse(victim)) {
			victim = v
		}
	}
	if free := slices.Index(taken, false); free >= 0 {
		return free
	}
	if victim == nil {
		panic(a.name + ": too many values are kept through a loop")
	}
	if victim.home == nil {
		a.spill(victim)
	}
	register := victim.register
	victim.register = none
	return register
}

func (a *allocator) spill(v *Value) {
	slot := a.spills
	for slices.ContainsFunc(a.live, func(other *Value) bool { return other.home != nil && *other.home == slot }) {
		slot = slot.Plus(1)
	}
	if slot.base == nil || slot.index >= slot.base.length {
		panic(a.name + ": no room to spill")
	}
	a.emit(a.store, []*Value{v}, none, slot)
	v.home = &slot
}

// hold gives a pointer a register.
func (a *allocator) hold(p *pointer) {
	p.register = slices.IndexFunc(a.holders, func(old *pointer) bool { return old == nil || old.lastUse < a.now })
	if p.register == none {
		panic(a.name + ": too many pointers")
	}
	a.holders[p.register] = p
}

func (a *allocator) copy(v *Value, to int) {
	if v.register == none {
		a.emit(a.load, nil, to, *v.home)
	} else {
		a.emit(a.move, []*Value{v}, to)
	}
}

// emit writes a pattern with its blanks filled in.
func (a *allocator) emit(p pattern, in []*Value, out int, at ...Address) {
	blanks := []string{"{out}", a.register(out), "{#out}", strconv.Itoa(out)}
	for i, v := range in {
		name, operand := inputNames[i], a.register(v.register)
		if v.register == none {
			operand = a.address(*v.home)
		}
		blanks = append(blanks, "{"+name+"}", operand, "{"+name+"/m}", operand, "{#"+name+"}", strconv.Itoa(v.register))
	}
	for i, address := range at {
		blanks = append(blanks, fmt.Sprintf("{%c}", 'p'+i), a.address(address))
	}
	a.line(strings.NewReplacer(blanks...).Replace(string(p)))
}

func (a *allocator) address(at Address) string {
	if at.base == a.constants.base {
		return a.constant(a.constants, at)
	}
	return a.memory(at)
}

func (a *allocator) line(text string) {
	if text != "" {
		a.text.WriteString(text + "\n")
	}
}
