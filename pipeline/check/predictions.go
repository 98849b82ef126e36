package check

import (
	"context"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/reading"
	"github.com/gridmill/gridmill/pipeline/internal/run"
)

// predictions are the answers to grade, one or a list for each record.
type predictions interface {
	// name says where they are.
	name() string
	// follow is called in the reader with each block that it has read, or with
	// the error that it got, and returns the error of the two reads.
	follow(ctx context.Context, b *block, readErr error) error
	// read returns the answers to record i, which are valid until the next call.
	read(b *block, i int) []reading.Answer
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
			if column, err := f.Layout.Column(taken); taken != "" && err == nil && column == field.Column(f) && !reading.Of(f.Layout).Texts[column] {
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

func (p *predictionColumn) read(b *block, i int) []reading.Answer {
	b.answers = reading.Of(b).AppendAnswers(b.answers[:0], i, p.field.Column(b.File))
	return b.answers
}
