package compiler

import "slices"

// prune removes the cancelled steps, and those whose value nothing needs.
func (f *Func) prune() {
	needed := map[*Value]bool{}
	for _, v := range slices.Backward(f.steps) {
		switch v.kind {
		case load, gate, instruction, cancelled:
			if !needed[v] {
				continue
			}
		}
		needed[v] = true
		for _, in := range v.in {
			needed[in] = true
		}
	}
	f.steps = slices.DeleteFunc(f.steps, func(v *Value) bool { return !needed[v] })
}

// fuse dissolves each gate that all its users can absorb, and still be one
// instruction each. Gates with one user go first: a shared gate that dissolves
// takes up an input of each user, and keeps its own inputs live for longer.
func (f *Func) fuse() {
	for _, mostUsers := range []int{1, len(f.steps)} {
		for i, g := range f.steps {
			if g.kind != gate {
				continue
			}
			if fused, ok := f.absorb(g, f.steps[i+1:]); ok && len(fused) <= mostUsers {
				for user, with := range fused {
					user.in, user.truth = with.in, with.truth
				}
			}
		}
		f.prune()
	}
}

// absorb returns what each user of a gate would be with that gate inside it.
func (f *Func) absorb(g *Value, later []*Value) (fused map[*Value]*Value, ok bool) {
	fused = map[*Value]*Value{}
	inputChanged := false
	for _, user := range later {
		if slices.Contains(user.in, g) {
			if user.kind != gate || user.block != g.block || inputChanged {
				return nil, false
			}
			if fused[user] = merge(user, g); fused[user] == nil || len(f.forms(fused[user])) == 0 {
				return nil, false
			}
		}
		inputChanged = inputChanged || user.kind == set && slices.Contains(g.in, user.in[0])
	}
	return fused, true
}

// merge returns one gate that does the work of two, or nil if it would need
// more than three inputs.
func merge(outer, inner *Value) *Value {
	merged := &Value{kind: gate}
	for _, in := range slices.Concat(outer.in, inner.in) {
		if in != inner && !slices.Contains(merged.in, in) {
			merged.in = append(merged.in, in)
		}
	}
	if len(merged.in) > len(inputs) {
		return nil
	}
	merged.truth = outer.truthOver(merged.in)
	return merged
}

// truthOver returns a value as a function of others, from which gates compute it.
func (v *Value) truthOver(others []*Value) truth {
	if i := slices.Index(others, v); i >= 0 {
		return inputs[i]
	}
	var in [3]truth
	for i := range v.in {
		in[i] = v.in[i].truthOver(others)
	}
	return v.truth.of(in)
}

// A form is one way to write a step.
type form struct {
	pattern
	in []*Value
}

// orders has the ways to arrange so many inputs.
var orders = [...][][]int{
	1: {{0}},
	2: {{0, 1}, {1, 0}},
	3: {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}},
}

// forms returns all the ways to write a gate or an instruction.
func (t *Target) forms(v *Value) (forms []form) {
	switch {
	case v.commutes:
		return []form{{v.pattern, v.in}, {v.pattern, []*Value{v.in[1], v.in[0]}}}
	case v.kind != gate:
		return []form{{v.pattern, v.in}}
	}
	for _, order := range orders[len(v.in)] {
		in, moved := make([]*Value, len(order)), [3]truth{}
		for to, from := range order {
			in[to], moved[from] = v.in[from], inputs[to]
		}
		if p, ok := t.gates[v.truth.of(moved)]; ok {
			// A gate of three inputs can compute a function of fewer.
			for len(in) < len(inputs) && p.has(len(in)) {
				in = append(in, in[len(in)-1])
			}
			forms = append(forms, form{p, in})
		}
	}
	return forms
}
