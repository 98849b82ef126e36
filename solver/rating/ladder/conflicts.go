package ladder

// conflicts knows, for each two candidates of a position, whether a static chain
// from one on leads to the other off. So it knows what every static, cell and
// unit forcing chain removes, without looking for any.
//
// It follows a dynamic branch at little cost. Once the branch has placed its
// singles, no chain between two candidates that are left passes through one that
// is settled. So deletions end no conflict, and only new links have to be added.
type conflicts struct {
	// The candidates of the base are numbered, to keep the sets short.
	candidates []candidate
	number     [numCandidates]uint16
	neighbours relation // those that share a group

	with relation // those that conflict
	now  conflictState
	// The same two for the base, where each branch starts.
	baseWith  relation
	baseState conflictState

	marks *marks // the position
	seen  int    // how many of the branch's off nodes it has taken in
}

// A conflictState is what a branch changes, besides the relation.
type conflictState struct {
	left candidateSet
	// doomed is what a static chain or locked candidates remove.
	doomed candidateSet
	// taken has the links that are part of the conflicts, and waiting the narrow
	// groups that have yet to be looked at.
	taken, waiting groupSet
}

// A relation has a set for each candidate. It goes both ways, and may still
// name candidates that have been deleted.
type relation [maxNumbered]candidateSet

// start works out the conflicts of a base position. It reports false if that
// has too many candidates, or has a doomed one itself.
func (k *conflicts) start(base *marks) bool {
	k.candidates = k.candidates[:0]
	for c := range candidate(numCandidates) {
		if base.has(c) {
			k.number[c] = uint16(len(k.candidates))
			k.candidates = append(k.candidates, c)
		}
	}
	if len(k.candidates) > maxNumbered {
		return false
	}
	k.marks, k.neighbours, k.now = base, relation{}, conflictState{}
	for g := range group(numGroups) {
		var all candidateSet
		for rest := base[g]; rest != 0; rest = rest.rest() {
			all.add(k.first(g, rest))
		}
		for i := range all.all() {
			k.neighbours[i].addAll(&all)
			k.neighbours[i].remove(i)
		}
		k.now.left.addAll(&all)
		k.now.waiting.addIfNarrow(g, base)
	}
	k.with = k.neighbours
	k.findAllDoomed()
	k.baseWith, k.baseState = k.with, k.now
	return !k.now.doomed.any()
}

// first returns the number of the first of some members of a group.
func (k *conflicts) first(g group, some mask) uint16 {
	return k.number[members[g][some.first()%16]]
}

// pair returns the numbers of a link's two members.
func (k *conflicts) pair(link group) (a, b uint16) {
	return k.first(link, k.marks[link]), k.first(link, k.marks[link].rest())
}

// rewind makes ready for another branch.
func (k *conflicts) rewind() { k.seen = 0 }

// catchUp moves on to the position that a branch's off nodes have left.
func (k *conflicts) catchUp(position *marks, offs []fact) {
	if k.seen == 0 {
		copy(k.with[:len(k.candidates)], k.baseWith[:])
		k.now = k.baseState
	}
	for _, f := range offs[k.seen:] {
		k.now.left.remove(k.number[f.node.candidate()])
		k.now.waiting.addNarrowedBy(f.node.candidate(), position)
	}
	k.now.doomed.keepOnly(&k.now.left)
	k.marks, k.seen = position, len(offs)
}

// findSomeDoomed looks at waiting groups until some candidate is doomed.
func (k *conflicts) findSomeDoomed() {
	for g := range k.now.waiting.all() {
		if k.now.doomed.any() {
			return
		}
		k.lookAt(g)
	}
}

func (k *conflicts) findAllDoomed() {
	for g := range k.now.waiting.all() {
		k.lookAt(g)
	}
}

// lookAt takes in a waiting group, which may have lost more members since.
func (k *conflicts) lookAt(g group) {
	k.now.waiting.remove(g)
	switch left := k.marks[g]; {
	case left.rest().several():
		locked := k.againstAll(g, &k.neighbours)
		k.now.doomed.addAll(&locked)
	case left.several() && !k.now.taken.has(g):
		k.now.taken.add(g)
		k.link(k.pair(g))
	}
}

// link records that one of two candidates is true. Whatever conflicts with the
// one then conflicts with whatever conflicts with the other.
func (k *conflicts) link(a, b uint16) {
	withA, withB := k.with[a], k.with[b]
	withA.keepOnly(&k.now.left)
	withB.keepOnly(&k.now.left)
	// A chain can turn round at a doomed candidate, and cross the link again.
	if withA.has(a) {
		withA.addAll(&withB)
	}
	if withB.has(b) {
		withB.addAll(&withA)
	}
	for i := range withA.all() {
		k.with[i].addAll(&withB)
	}
	for i := range withB.all() {
		k.with[i].addAll(&withA)
	}
	withA.keepOnly(&withB)
	k.now.doomed.addAll(&withA)
}

// againstAll returns the candidates that are related to every member of a group.
func (k *conflicts) againstAll(g group, r *relation) candidateSet {
	common := k.now.left
	for rest := k.marks[g]; rest != 0; rest = rest.rest() {
		common.keepOnly(&r[k.first(g, rest)])
	}
	return common
}

// splits returns the groups of three or more that have a forcing chain, and what
// those chains remove.
func (k *conflicts) splits() (groups groupSet, victims candidateSet) {
	for g := range group(numGroups) {
		if !k.marks[g].rest().several() {
			continue
		}
		if some := k.againstAll(g, &k.with); some.any() {
			groups.add(g)
			victims.addAll(&some)
		}
	}
	return groups, victims
}

// lastInCell reports whether the other candidates of a candidate's cell are all doomed.
func (k *conflicts) lastInCell(c candidate) bool {
	cell := seats[c][0]
	for rest := k.marks[cell.group] &^ cell.bit; rest != 0; rest = rest.rest() {
		if !k.now.doomed.has(k.first(cell.group, rest)) {
			return false
		}
	}
	return true
}

// linked returns the members of the position's links, and those among them that
// may lie on a cycle that removes something.
func (k *conflicts) linked() (all, onCycles candidateSet) {
	var buffer [numGroups][2]uint16
	links := buffer[:0]
	for g := range k.now.taken.all() {
		if k.marks[g].several() {
			a, b := k.pair(g)
			links = append(links, [2]uint16{a, b})
			all.add(a)
			all.add(b)
		}
	}
	for _, link := range links {
		if k.mayCloseCycle(link[0], link[1], links) {
			onCycles.add(link[0])
			onCycles.add(link[1])
		}
	}
	return all, onCycles
}

// mayCloseCycle reports whether a doomed candidate sees both an on node and an
// off node among the links that lie on a way from start on to last off.
func (k *conflicts) mayCloseCycle(start, last uint16, links [][2]uint16) bool {
	afterStart, beforeLast := &k.with[start], &k.with[last]
	victims := k.now.doomed
	victims.keepOnly(afterStart)
	victims.keepOnly(beforeLast)
	if !victims.any() {
		return false
	}
	var seeOff, seeOn candidateSet
	for _, link := range links {
		for i, off := range link {
			if on := link[1-i]; afterStart.has(off) && beforeLast.has(on) {
				seeOff.addAll(&k.neighbours[off])
				seeOn.addAll(&k.neighbours[on])
			}
		}
	}
	victims.keepOnly(&seeOff)
	victims.keepOnly(&seeOn)
	return victims.any()
}
