package check

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// openGrading opens the answers, and what is asked for beside the totals.
func (j *job) openGrading(r *run.Run) (err error) {
	name := "column " + j.Predictions
	if j.PredictionsFile == "" {
		j.answerColumn, err = j.findAnswerColumn(r)
	} else if j.answerFile, err = openPredictionFile(r, j.Config); err == nil {
		name = j.answerFile.name()
	}
	if err != nil {
		return err
	}
	j.summary.Predictions = findings.Predictions{Name: name, MinAccuracy: j.MinAccuracy}
	if j.By != "" {
		if j.by, err = r.Value(j.By); err != nil {
			return advice.Errorf("%s: %w", byOption, err)
		}
		j.needs |= j.by.Needs()
		j.summary.Predictions.By = &findings.Groups{Column: j.by.Name}
	}
	if j.Grades != nil {
		out := *j.Grades
		out.Columns = []string{"line"}
		if len(r.Stream.Files) > 1 {
			out.Columns = []string{"file", "line"}
		}
		j.answersStream = j.answerFile != nil && !outfile.IsFile(j.PredictionsFile)
		fields := append([]output.Field{{Name: "sample", Type: column.Integer}},
			findings.GradeFields()...)
		j.gradeRows, err = r.CreateRows(out, fields, j.Keep)
	}
	return err
}

func (j *job) findAnswerColumn(r *run.Run) (*run.Field, error) {
	field, err := r.Input(predictionsOption, j.Predictions)
	if err != nil {
		return nil, err
	}
	for _, f := range r.Stream.Files {
		for _, taken := range []string{j.Source.PuzzleColumn, j.Source.SolutionColumn} {
			column, err := f.Layout.Column(taken)
			if taken == "" || err != nil {
				continue
			}
			if column == field.Column(f) && !f.Layout.Texts[column] {
				const message = "%s: %s: column %s is also named as the puzzle or the stored solution"
				return nil, advice.Errorf(message, f.Name, predictionsOption, taken)
			}
		}
	}
	return field, nil
}

// answersTo returns the answers to record i, which are valid until the next call.
func (j *job) answersTo(b *block, i int) []datasets.Answer {
	if j.answerFile != nil {
		return b.answers[b.answerEnds[i]:b.answerEnds[i+1]]
	}
	b.answers = b.AppendAnswersTo(b.answers[:0], b.styleOf(i), i, j.answerColumn.Column(b.File))
	return b.answers
}

// styleOf returns the shape and the symbols in which record i is to be answered.
func (b *block) styleOf(i int) datasets.Board {
	if !b.IsBoard(i) {
		return datasets.Board{}
	}
	return b.Boards[b.Records[i].Index-len(b.Puzzles)]
}

// grade scores the answers to a puzzle that has a solution.
func (j *job) grade(w *run.Worker, b *block, r *record) {
	row, tally := w.Record(&b.Block, r.place), &b.tally.Predictions
	answers := j.answersTo(b, r.place)
	tally.Grids.AddSolution(r.reference())
	r.clues = row.Clues()
	var total findings.Score
	for n := range answers {
		a := &answers[n]
		score, isKnown := r.score(a)
		total = total.Plus(score)
		j.addGrade(b, row, n, a, &score)
		sample := 0 // for the only answer
		if len(answers) > 1 {
			sample = n + 1
		}
		if score.Correct == 0 {
			j.noteWrong(b, row, r, sample, a, score.Valid > 0)
		} else if r.Status == solver.Unique && !isKnown {
			b.add(r.overlooked(a.Board(), nameOfSample(sample)))
		}
	}
	tally.Add(r.clues, total)
	outcome := findings.Outcome{Answers: len(answers), Correct: int(total.Correct), Puzzles: 1}
	if total.Correct == total.Puzzles || total.Correct > 0 && commonest(answers).Solves(r.puzzle) {
		outcome.Voted = 1
	}
	tally.AddOutcome(outcome)
	if j.by != nil {
		value, err := w.Text(row, j.by)
		b.Err = cmp.Or(b.Err, err)
		if tally.By == nil {
			tally.By = &findings.Groups{Column: j.by.Name}
		}
		tally.By.Add(value, total)
	}
}

func nameOfSample(sample int) string {
	if sample == 0 {
		return "the prediction"
	}
	return fmt.Sprint("sample ", sample, " of the prediction")
}

// score also reports whether the answer is the solver's first solution.
func (r *record) score(a *datasets.Answer) (_ findings.Score, isKnown bool) {
	if a.Err != nil {
		return findings.Grade(nil, &r.puzzle, r.reference()), false
	}
	g := a.Board()
	if bytes.Equal(g.Cells, r.solution.Cells) { // which has been verified
		return findings.Correct(len(g.Cells) - r.clues), true
	}
	return findings.Grade(&g, &r.puzzle, r.reference()), false
}

// reference returns the solution that a wrong answer is held against: of several, the stored one.
func (r *record) reference() *solver.Board {
	if r.storedOK {
		return &r.stored
	}
	return &r.solution
}

// noteWrong keeps a wrong answer as an example or a finding, and looks for signs
// that the file is at fault.
func (j *job) noteWrong(
	b *block, row *run.Record, r *record, sample int, a *datasets.Answer, valid bool,
) {
	tally := &b.tally.Predictions
	if valid {
		tally.Grids.AddWrong(new(a.Board()))
	}
	switch {
	case a.Err != nil:
	case tokens.Between(a.Board().Cells, r.reference().Cells) != 0:
		tally.Offset++
	case valid && 2*keptGivens(a.Board(), r.puzzle) < r.puzzle.Clues():
		tally.Unrelated++
	}
	examples := &tally.Wrong
	if a.Err != nil {
		examples = &tally.Unreadable
	}
	if len(*examples) < findings.KeptAnswers {
		kept := findings.Answer{
			File: row.File, Line: row.Line, Sample: sample, Text: a.Text,
			Puzzle: r.puzzle.Clone(), Solution: r.reference().Clone(), Symbols: r.symbols,
		}
		if j.isShard() {
			kept.File = b.File.Key()
		}
		if j.answerFile != nil {
			kept.AnswerFile = b.answerRows[r.place].file
			kept.AnswerLine = b.answerRows[r.place].line
		}
		if a.Err == nil {
			kept.Grid = new(a.Board().Clone())
		} else {
			kept.Cause = a.Err.Error()
		}
		*examples = append(*examples, kept)
	}
	if j.MinAccuracy == 1 {
		b.add(r.wrongGrid(findings.WrongPrediction, nameOfSample(sample), a.Board(), a.Err))
	}
}

func keptGivens(g, puzzle solver.Board) (n int) {
	for c, given := range puzzle.Cells {
		if given != 0 && given == g.Cells[c] {
			n++
		}
	}
	return n
}

// commonest returns the full grid that most answers give: of several, the one
// given first. There must be one.
func commonest(answers []datasets.Answer) (best solver.Board) {
	votes := map[string]int{}
	for i := range answers {
		if g := answers[i].Board(); answers[i].Err == nil && g.Clues() == len(g.Cells) {
			votes[string(g.Cells)]++
		}
	}
	for i := range answers {
		g := answers[i].Board()
		if answers[i].Err == nil && votes[string(g.Cells)] > votes[string(best.Cells)] {
			best = g
		}
	}
	return best
}

// passOver gives rows to the answers of a record that cannot be graded, so that a
// program which waits for each grade gets one.
func (j *job) passOver(w *run.Worker, b *block, i int) {
	if j.gradeRows == nil {
		return
	}
	answers := j.answersTo(b, i)
	for n := range answers {
		j.addGrade(b, w.Record(&b.Block, i), n, &answers[n], nil)
	}
}

// addGrade adds the row of answer n. Without a score, its grades are empty.
func (j *job) addGrade(b *block, row *run.Record, n int, a *datasets.Answer, score *findings.Score) {
	if j.gradeRows == nil {
		return
	}
	b.sample = strconv.AppendInt(b.sample[:0], int64(n+1), 10)
	b.cells = findings.AppendGrades(append(b.cells[:0], b.sample), a.Err == nil, score)
	b.Err = cmp.Or(b.Err, j.gradeRows.Add(row, b.cells...))
}
