package findings

import (
	"cmp"
	"encoding/json"
	"slices"
)

// An Outcome counts the puzzles that have so many answers, of which so many are correct.
type Outcome struct {
	Answers int   `json:"answers"`
	Correct int   `json:"correct"`
	Puzzles int64 `json:"puzzles"`
	// Voted counts those of the puzzles whose commonest answer is correct.
	Voted int64 `json:"correct_by_vote"`
}

// AddOutcome counts some puzzles.
func (p *Predictions) AddOutcome(o Outcome) {
	i, found := slices.BinarySearchFunc(p.Outcomes, o, func(a, b Outcome) int {
		return cmp.Or(a.Answers-b.Answers, a.Correct-b.Correct)
	})
	if !found {
		p.Outcomes = slices.Insert(p.Outcomes, i, Outcome{Answers: o.Answers, Correct: o.Correct})
	}
	p.Outcomes[i].Puzzles += o.Puzzles
	p.Outcomes[i].Voted += o.Voted
}

// Samples returns the greatest number of answers that a puzzle has, and at least 1.
func (p *Predictions) Samples() int {
	if len(p.Outcomes) == 0 {
		return 1
	}
	return p.Outcomes[len(p.Outcomes)-1].Answers
}

// PassKs returns the usual values of k up to [Predictions.Samples], and that.
func (p *Predictions) PassKs() []int {
	usual := []int{1, 2, 4, 5, 8, 10, 16, 32, 64, 100, 128, 256, 512, 1024}
	return append(slices.DeleteFunc(usual, func(k int) bool { return k >= p.Samples() }), p.Samples())
}

// PassAt returns the chance that one of k answers is correct, as the mean over the
// puzzles of the unbiased estimate 1 - C(n-c, k) / C(n, k) from n answers of which
// c are correct. A puzzle with fewer than k answers counts with those that it has.
func (p *Predictions) PassAt(k int) float64 {
	if len(p.Outcomes) == 0 {
		return p.Total.Accuracy()
	}
	var passed float64
	for _, o := range p.Outcomes {
		allWrong := 1.0
		for i := range min(k, o.Answers) {
			allWrong *= float64(max(o.Answers-o.Correct-i, 0)) / float64(o.Answers-i)
		}
		passed += (1 - allWrong) * float64(o.Puzzles)
	}
	return passed / float64(p.puzzles())
}

func (p *Predictions) puzzles() (n int64) {
	for _, o := range p.Outcomes {
		n += o.Puzzles
	}
	return n
}

// VoteAccuracy returns the share of the puzzles whose commonest answer is correct.
func (p *Predictions) VoteAccuracy() float64 {
	if len(p.Outcomes) == 0 {
		return p.Total.Accuracy()
	}
	var voted int64
	for _, o := range p.Outcomes {
		voted += o.Voted
	}
	return share(voted, p.puzzles())
}

// MarshalJSON adds pass@k and the vote, which follow from the outcomes, if any
// puzzle has several answers.
func (p Predictions) MarshalJSON() ([]byte, error) {
	type fields Predictions
	all := struct {
		fields
		PassAt map[int]float64 `json:"pass_at_k,omitempty"`
		Vote   *float64        `json:"majority_vote,omitempty"`
	}{fields: fields(p)}
	if p.Samples() == 1 {
		return json.Marshal(all)
	}
	all.PassAt, all.Vote = map[int]float64{}, new(p.VoteAccuracy())
	for _, k := range p.PassKs() {
		all.PassAt[k] = p.PassAt(k)
	}
	return json.Marshal(all)
}
