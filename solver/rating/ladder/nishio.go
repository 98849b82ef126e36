package ladder

// nishio has the prover search only the origins that a quick look at one digit's
// places shows to have a contradiction.
func (r *Rater) nishio(Technique) bool {
	p := r.readyProver()
	if r.plain {
		p.forcingChains(&r.view, nishioRules)
		return r.takeChain()
	}
	p.begin(&r.view, nishioRules)
	for digits := allDigits &^ r.nishioless; digits != 0; digits = digits.rest() {
		d := digits.first()
		suspects := nishioSuspects(r.shown[d], r.falseOf(d))
		if !suspects.any() {
			r.nishioless |= bit(d)
		}
		for ; suspects.any(); suspects = suspects.rest() {
			p.assume(candidateAt(suspects.first(), d))
		}
	}
	return r.takeChain()
}

// nishioSuspects returns the places of a digit at which the wrong assumption
// leads, by hidden singles, to a unit without a place.
func nishioSuspects(places, wrong cellSet) (suspects cellSet) {
	for s := wrong; s.any(); s = s.rest() {
		if cell := s.first(); runsOut(places, places.without(peers[cell])) {
			suspects = suspects.or(only[cell])
		}
	}
	// Without a true candidate, some false one must be on for anything to follow.
	if suspects.any() {
		return suspects.or(places.without(wrong))
	}
	return suspects
}

// runsOut reports whether hidden singles among what is left of a digit's places
// leave some unit that had one without any.
func runsOut(places, left cellSet) bool {
	var done cellSet
	for {
		if places.without(left.boxes().and(left.rows()).and(left.columns())).any() {
			return true
		}
		var once, twice unitSet
		for s := left; s.any(); s = s.rest() {
			units := unitsAround[s.first()]
			once, twice = once|units, twice|once&units
		}
		before := left
		for s := left.without(done); s.any(); s = s.rest() {
			if cell := s.first(); unitsAround[cell]&^twice != 0 && left.has(cell) {
				left, done = left.without(peers[cell]), done.or(only[cell])
			}
		}
		if left == before {
			return false
		}
	}
}
