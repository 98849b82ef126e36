package findings

import (
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// OfWhole returns the findings that only the totals of the whole input show.
func OfWhole(s *Summary) (found []Finding) {
	onlyExcused := s.Passed() && s.Run.Records == s.Run.Statuses[solver.Malformed]
	for _, in := range s.Run.Inputs {
		if in.Records < in.Promised {
			detail := fmt.Sprintf("the count line says %s, but the file holds %s",
				human.Count(in.Promised), human.Plural(in.Records, "record"))
			found = append(found, Finding{File: in.Name, Kind: CutShort, Detail: detail})
		}
		if in.Records == 0 || onlyExcused {
			found = append(found, Finding{
				File: in.Name, Kind: NoPuzzles, Detail: "the file holds no puzzle",
			})
		}
	}
	// At a least accuracy of 1, the wrong predictions are findings already.
	if p := &s.Predictions; p.Total.Accuracy() < p.MinAccuracy && s.Counts[WrongPrediction] == 0 {
		found = append(found, Finding{
			File: s.Run.Inputs[0].Name, Kind: LowAccuracy,
			Detail: fmt.Sprintf("%s of %s in %s are correct, a share of %.6g; want %v",
				human.Count(p.Total.Correct), human.Plural(p.Total.Puzzles, "prediction"),
				p.Name, p.Total.Accuracy(), p.MinAccuracy),
		})
	}
	return found
}
