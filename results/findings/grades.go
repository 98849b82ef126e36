package findings

import (
	"math"
	"strconv"

	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
)

// GradeFields returns the columns in which one answer is graded.
func GradeFields() []output.Field {
	return []output.Field{
		{Name: "readable", Type: column.Boolean},
		{Name: "correct", Type: column.Boolean},
		{Name: "valid", Type: column.Boolean},
		{Name: "blank_accuracy", Type: column.Float},
		{Name: "givens_kept", Type: column.Boolean},
	}
}

// AppendGrades appends a cell for each of [GradeFields]. The score is nil if the puzzle
// has no solution, and its grades are then empty. The cells must not be changed.
func AppendGrades(cells [][]byte, readable bool, score *Score) [][]byte {
	if score == nil {
		return append(cells, boolCell(readable), nil, nil, nil, nil)
	}
	blanks := oneCell // also for a full puzzle, which has none
	if score.Correct == 0 {
		share := math.Round(score.BlankAccuracy()*1e6) / 1e6
		blanks = strconv.AppendFloat(nil, share, 'f', -1, 64)
	}
	return append(cells, boolCell(readable), boolCell(score.Correct > 0), boolCell(score.Valid > 0),
		blanks, boolCell(score.GivensKept > 0))
}

var trueCell, falseCell, oneCell = []byte("true"), []byte("false"), []byte("1")

func boolCell(is bool) []byte {
	if is {
		return trueCell
	}
	return falseCell
}
