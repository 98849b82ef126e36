package compiler

import "slices"

// A placement says where a value is, and for how long it is needed.
type placement struct {
	register int      // or none
	home     *Address // in memory, or nil
	uses     []int    // the steps that still need it, in order
	pinned   bool     // it keeps its register for life
}

const none = -1

// findLifetimes notes the uses of each value, and the last use of each pointer.
func (f *Func) findLifetimes() {
	born, diesWith := map[any]int{}, map[*loop]int{}
	for i, v := range f.steps {
		born[v], born[v.pointer] = i, i
		if v.kind == loopEnd {
			diesWith[v.loop] = i
		}
	}

	var loops []*Value // the starts of those that enclose the step, outermost first
	// until returns how long step i needs something: through all the turns of
	// the loops that have started since it was made.
	until := func(i int, thing any) int {
		for _, start := range loops {
			if born[start] > born[thing] {
				return diesWith[start.loop]
			}
		}
		return i
	}
	for i, v := range f.steps {
		addresses := slices.Clone(v.at)
		for _, in := range v.in {
			in.pinned = in.pinned || in.kind == variable || in.block != v.block
			in.uses = append(in.uses, until(i, in))
			slices.Sort(in.uses)
			if in.kind == load && in.block == v.block { // it may be read only now
				addresses = append(addresses, in.at...)
			}
		}
		for _, a := range addresses {
			a.base.lastUse = max(a.base.lastUse, until(i, a.base))
		}
		switch v.kind {
		case loopStart:
			loops = append(loops, v)
			for _, p := range v.loop.all() {
				born[p], p.lastUse = i, diesWith[v.loop]
			}
		case loopEnd:
			loops = loops[:len(loops)-1]
		}
	}
	if f.spills.base != nil {
		f.spills.base.lastUse = len(f.steps)
	}
}

// all returns all that needs a pointer's register while the loop runs.
func (l *loop) all() []*pointer { return append(slices.Clone(l.pointers), l.counter) }
