package ladder

// TechniqueNamed returns the technique that result files spell so, or [NoTechnique].
func TechniqueNamed(name string) Technique {
	for t := range Technique(NumTechniques) {
		if t.String() == name {
			return t
		}
	}
	return NoTechnique
}

// Ceiling returns a value that no step of the technique exceeds. A chain can have any
// length, so its ceiling is [Everything].
func (t Technique) Ceiling() Value {
	switch {
	case t == UniqueRectangle:
		return t.Base() + 3 // with a set of four
	case t == UniqueLoop:
		return t.Base() + 7 // a ring of ten or more, with a set of four
	case t == BUG:
		return t.Base() + 7 // with a set of seven
	case t < XCycle, t == AlignedTriplet:
		return t.Base()
	}
	return Everything
}
