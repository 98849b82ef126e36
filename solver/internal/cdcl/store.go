package cdcl

import (
	"math"
	"slices"
)

// A clause is a place in the store's words. At least one of its literals is true.
//
//	word  0        1      2          3 ...
//	      length   kind   idle time  literals, of which the first two are watched
//
// Its idle time is how often the store has been full since the clause last had a
// part in a conflict.
type clause int32

const (
	kindWord = 1
	idleWord = 2
	header   = 3

	noClause clause = math.MinInt32
)

type kind uint16

const (
	permanentClause kind = iota // it forbids solutions that have been counted
	learnedClause               // it follows from the others, and can be forgotten
)

// A watch stands in the list of a literal. If its blocker is true, so is the clause.
type watch struct {
	clause  clause
	blocker literal
}

// A store holds the members of each group and the reasons of each overlap, which
// look like clauses but are not watched, and after them the clauses.
type store struct {
	words   []literal
	fixed   int       // the number of words before the clauses
	watches [][]watch // by literal
	learned int       // the number of clauses that are not permanent
	room    int       // the number at which to forget some
	ranks   []uint64
}

func (st *store) reset(variables int) {
	st.words, st.learned, st.room = st.words[:0], 0, firstRoom
	st.watches = slices.Grow(st.watches[:0], 2*variables)[:2*variables]
	st.unwatchAll()
}

func (st *store) unwatchAll() {
	for l := range st.watches {
		st.watches[l] = st.watches[l][:0]
	}
}

func (st *store) literals(c clause) []literal {
	start := int(c) + header
	return st.words[start : start+int(st.words[c])]
}

// reserve adds a clause whose literals the caller must fill in.
func (st *store) reserve(length int) clause {
	c := len(st.words)
	st.words = slices.Grow(st.words, header+length)[:c+header+length]
	st.words[c], st.words[c+kindWord], st.words[c+idleWord] = literal(length), 0, 0
	return clause(c)
}

// add adds a clause of at least two literals, and watches it.
func (st *store) add(literals []literal, k kind) clause {
	c := st.reserve(len(literals))
	st.words[c+kindWord] = literal(k)
	copy(st.literals(c), literals)
	st.watch(c)
	if k == learnedClause {
		st.learned++
	}
	return c
}

func (st *store) watch(c clause) {
	a, b := st.words[c+header], st.words[c+header+1]
	st.watches[a] = append(st.watches[a], watch{c, b})
	st.watches[b] = append(st.watches[b], watch{c, a})
}

// touch notes that a clause has had a part in a conflict.
func (st *store) touch(c clause) { st.words[c+idleWord] = 0 }

// The number of learned clauses that the store has room for starts at firstRoom,
// which tests lower, and grows each time that it is full.
var firstRoom = 8000

const (
	roomStep = 500
	maxRoom  = 30_000
	maxWords = 1 << 23 // 16 MiB
)

func (st *store) full() bool {
	return st.learned >= st.room || st.learned > 0 && len(st.words) >= maxWords
}

// forget drops the worse half of the learned clauses, and moves the others.
func (st *store) forget() {
	st.ranks = st.ranks[:0]
	for c := clause(st.fixed); int(c) < len(st.words); c += header + clause(st.words[c]) {
		st.ranks = append(st.ranks, st.cost(c)<<32|uint64(c))
	}
	slices.Sort(st.ranks)
	kept := st.ranks[:len(st.ranks)-(st.learned+1)/2]
	for i := range kept {
		kept[i] &= math.MaxUint32
	}
	slices.Sort(kept)

	st.unwatchAll()
	end := st.fixed
	for _, from := range kept {
		length := header + int(st.words[from])
		copy(st.words[end:], st.words[from:][:length])
		st.words[end+idleWord] = min(st.words[end+idleWord], math.MaxUint16-1) + 1
		st.watch(clause(end))
		end += length
	}
	st.words, st.learned = st.words[:end], st.learned/2
	st.room = min(st.room+roomStep, maxRoom)
}

// cost ranks a clause. It is zero only for a permanent one.
func (st *store) cost(c clause) uint64 {
	if kind(st.words[c+kindWord]) == permanentClause {
		return 0
	}
	length, idle := uint64(st.words[c]), uint64(st.words[c+idleWord])
	return length + 8*idle
}
