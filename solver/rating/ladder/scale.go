package ladder

import "fmt"

// A Value is a point on the scale, in tenths: 72 is the rating 7.2.
type Value uint8

// Everything is the maximum that stops no puzzle.
const Everything Value = 120

// Unsolved is the rating of a puzzle that no technique advances.
const Unsolved Value = 200

// String returns the value with one decimal, as in "7.2".
func (v Value) String() string { return string(v.Append(nil)) }

// Append appends the value with one decimal to dst.
func (v Value) Append(dst []byte) []byte {
	if v >= 100 {
		dst = append(dst, '0'+byte(v/100))
	}
	return append(dst, '0'+byte(v/10%10), '.', '0'+byte(v%10))
}

// Level returns the level that the value lies in.
func (v Value) Level() Level {
	level := Easy
	for level < Diabolical && v >= levels[level+1].lowest {
		level++
	}
	return level
}

// A Level is a named part of the scale.
type Level uint8

// The levels.
const (
	Easy Level = iota
	Medium
	Hard
	Diabolical
	NumLevels = iota
)

var levels = [NumLevels]struct {
	name            string
	lowest, highest Value
}{{"easy", 0, 14}, {"medium", 15, 24}, {"hard", 25, 49}, {"diabolical", 50, Unsolved}}

// String returns the level's name, such as "easy".
func (l Level) String() string {
	if l >= NumLevels {
		return fmt.Sprintf("Level(%d)", l)
	}
	return levels[l].name
}

// Range returns the lowest and the highest value of the level.
func (l Level) Range() (lowest, highest Value) { return levels[l].lowest, levels[l].highest }

// A Technique is a way to find a step. Result files store both its name and its
// number, so a new one goes at the end.
type Technique uint8

// The techniques, in the order in which they are tried. [Step] says what each
// one's pattern is made of.
const (
	NoTechnique Technique = iota
	FullHouse
	HiddenSingleInBox
	HiddenSingleInLine
	DirectPointing
	DirectClaiming
	DirectHiddenPair
	NakedSingle
	DirectHiddenTriple
	Pointing
	Claiming
	NakedPair
	XWing
	HiddenPair
	NakedTriple
	Swordfish
	HiddenTriple
	XYWing
	XYZWing
	UniqueRectangle
	UniqueLoop
	NakedQuad
	Jellyfish
	HiddenQuad
	BUG
	AlignedPair
	XCycle
	YCycle
	XChain
	XYCycle
	ForcingChain
	AlignedTriplet
	Nishio
	CellForcingChain
	UnitForcingChain
	DynamicChain
	DynamicPlusChain
	NestedChain
	NumTechniques = iota
)

// techniques has each one's name, and the value of its simplest form.
var techniques = [NumTechniques]struct {
	name string
	base Value
}{
	FullHouse:          {"full-house", 10},
	HiddenSingleInBox:  {"hidden-single-box", 12},
	HiddenSingleInLine: {"hidden-single-line", 15},
	DirectPointing:     {"direct-pointing", 17},
	DirectClaiming:     {"direct-claiming", 19},
	DirectHiddenPair:   {"direct-hidden-pair", 20},
	NakedSingle:        {"naked-single", 23},
	DirectHiddenTriple: {"direct-hidden-triple", 25},
	Pointing:           {"pointing", 26},
	Claiming:           {"claiming", 28},
	NakedPair:          {"naked-pair", 30},
	XWing:              {"x-wing", 32},
	HiddenPair:         {"hidden-pair", 34},
	NakedTriple:        {"naked-triple", 36},
	Swordfish:          {"swordfish", 38},
	HiddenTriple:       {"hidden-triple", 40},
	XYWing:             {"xy-wing", 42},
	XYZWing:            {"xyz-wing", 44},
	UniqueRectangle:    {"unique-rectangle", 45},
	UniqueLoop:         {"unique-loop", 46},
	NakedQuad:          {"naked-quad", 50},
	Jellyfish:          {"jellyfish", 52},
	HiddenQuad:         {"hidden-quad", 54},
	BUG:                {"bug", 56},
	AlignedPair:        {"aligned-pair-exclusion", 62},
	XCycle:             {"x-cycle", 65},
	YCycle:             {"y-cycle", 65},
	XChain:             {"x-chain", 66},
	XYCycle:            {"xy-cycle", 70},
	ForcingChain:       {"forcing-chain", 70},
	AlignedTriplet:     {"aligned-triplet-exclusion", 75},
	Nishio:             {"nishio", 75},
	CellForcingChain:   {"cell-forcing-chain", 80},
	UnitForcingChain:   {"unit-forcing-chain", 80},
	DynamicChain:       {"dynamic-chain", 85},
	DynamicPlusChain:   {"dynamic-plus-chain", 90},
	NestedChain:        {"nested-chain", 95},
}

// String returns the technique as result files spell it, such as "x-wing".
// That of [NoTechnique] is empty.
func (t Technique) String() string {
	if t >= NumTechniques {
		return fmt.Sprintf("Technique(%d)", t)
	}
	return techniques[t].name
}

// Base returns the value of the technique's simplest form.
func (t Technique) Base() Value { return techniques[t].base }
