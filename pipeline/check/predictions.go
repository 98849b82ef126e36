package check

import (
	"context"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// predictions are the answers to grade, one for each record.
type predictions interface {
	// name says where they are.
	name() string
	// follow is called in the reader with each block that it has read, or with
	// the error that it got, and returns the error of the two reads.
	follow(ctx context.Context, b *block, readErr error) error
	// read reads the answer to record i.
	read(b *block, i int, g *solver.Grid) error
	close()
}

func openPredictions(r *run.Run, config *Config) (predictions, error) {
	if config.PredictionsFile != "" {
		return openPredictionFile(r.Context, config, r.Stream.Files[0].Layout)
	}
	field, err := r.Input(predictionsOption, config.Predictions)
	if err != nil {
		return nil, err
	}
	for _, f := range r.Stream.Files {
		for _, taken := range []string{config.Source.PuzzleColumn, config.Source.SolutionColumn} {
			if column, err := f.Layout.Column(taken); taken != "" && err == nil && column == field.Column(f) {
				return nil, advice.Errorf("%s: %s: column %s is also named as the puzzle or the stored solution", f.Name, predictionsOption, taken)
			}
		}
	}
	return &predictionColumn{config.Predictions, field}, nil
}

// A predictionColumn holds the answers beside their puzzles.
type predictionColumn struct {
	given string
	field *run.Field
}

func (p *predictionColumn) name() string { return "column " + p.given }
func (p *predictionColumn) close()       {}

func (p *predictionColumn) follow(_ context.Context, _ *block, readErr error) error { return readErr }

func (p *predictionColumn) read(b *block, i int, g *solver.Grid) error {
	return b.Grid(i, p.field.Column(b.File), g)
}

// grade scores the answer to a puzzle that has a solution.
func (j *job) grade(b *block, r *record) {
	clues := r.puzzle.Clues()
	score := findings.Score{Puzzles: 1, Blanks: int64(solver.NumCells - clues)}
	err := j.predictions.read(b, r.place, &r.predicted)
	switch {
	case err != nil:
		score.Unreadable = 1
	case r.predicted.Solves(r.puzzle):
		score.Correct, score.Valid, score.CorrectBlanks = 1, 1, score.Blanks
		if r.Status == solver.Unique && r.predicted != r.Solution {
			b.add(r.overlooked(&r.predicted, "the prediction"))
		}
	default:
		if r.predicted.Solves(new(solver.Grid)) {
			score.Valid = 1
		}
		score.CorrectBlanks = r.correctBlanks()
	}
	b.tally.Predictions.Add(clues, score)
	if score.Correct == 0 && j.MinAccuracy == 1 {
		b.add(r.wrongGrid(findings.WrongPrediction, "the prediction", &r.predicted, err))
	}
}

// correctBlanks counts the blanks that a wrong prediction fills as a solution
// does: of several, the stored one.
func (r *record) correctBlanks() (n int64) {
	solution := &r.Solution
	if r.storedOK {
		solution = &r.stored
	}
	for c, given := range r.puzzle {
		if given|(r.predicted[c]^solution[c]) == 0 {
			n++
		}
	}
	return n
}
