package main

import "github.com/gridmill/gridmill/solver/lanes/internal/compiler"

type (
	value   = *compiler.Value
	address = compiler.Address
	walks   = []compiler.Walk
)

// A routine is a function whose first parameter is the kernel's workspace.
type routine struct {
	*compiler.Func
	workspace address
}

func newRoutine(f *compiler.Func) routine {
	r := routine{f, f.Words("w", numWords)}
	f.SpillTo(r.workspace.Plus(spills))
	return r
}

func (r routine) loadEight(from address, stride int) (x [8]value) {
	for i := range x {
		x[i] = r.Load(from.Plus(i * stride))
	}
	return x
}

func (r routine) storeEight(to address, stride int, x [8]value) {
	for i := range x {
		r.Store(to.Plus(i*stride), x[i])
	}
}

// clear clears the bits of a word that are not in mask, and returns the rest.
func (r routine) clear(word address, mask value) value {
	rest := r.And(mask, r.Load(word))
	r.Store(word, rest)
	return rest
}

// union is Or, for a sum that starts as nil.
func (r routine) union(sum, x value) value {
	if sum == nil {
		return x
	}
	return r.Or(sum, x)
}
