package check

import (
	"errors"
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
)

// The options that errors name.
const (
	baselineOption        advice.Option = "Baseline"
	byOption              advice.Option = "By"
	crossCheckOption      advice.Option = "CrossCheck"
	expectCountOption     advice.Option = "ExpectCount"
	externalOption        advice.Option = "External"
	gradesOption          advice.Option = "Grades"
	maxRemovedOption      advice.Option = "MaxRemoved"
	minAccuracyOption     advice.Option = "MinAccuracy"
	predictionsOption     advice.Option = "Predictions"
	predictionsFileOption advice.Option = "PredictionsFile"
	requireOption         advice.Option = "Require"
	sampleOption          advice.Option = "Sample"
	shardOption           advice.Option = "Shard"
)

// validate refuses what would check less than it seems to.
func (c *Config) validate() error {
	inputs := append([]string{c.Baseline, c.PredictionsFile}, c.Source.Files...)
	if len(c.Source.Files) == 0 {
		inputs = append(inputs, "-")
	}
	switch {
	case c.ExpectCount != "" && c.Baseline != "":
		return advice.Errorf("%s and %s each say what results to expect: choose one",
			expectCountOption, baselineOption)
	case c.Sample != 0 && c.CrossCheck == "":
		return advice.Errorf("%s needs %s: every other check covers every puzzle",
			sampleOption, crossCheckOption)
	case c.MaxRemoved != nil && c.Baseline == "":
		return advice.Errorf("%s needs %s, to tell which puzzles were there",
			maxRemovedOption, baselineOption)
	case c.MaxRemoved != nil && *c.MaxRemoved < 0:
		return advice.Errorf("%s must be at least 0, not %d", maxRemovedOption, *c.MaxRemoved)
	case c.Sample < 0 || c.MaxGuesses < 0:
		return errors.New("the sample and the guess budget cannot be negative")
	case !(0 <= c.MinAccuracy && c.MinAccuracy <= 1):
		return advice.Errorf("%s is a share from 0 to 1, such as 0.95, not %v",
			minAccuracyOption, c.MinAccuracy)
	case c.MinAccuracy > 0 && !c.grades():
		return advice.Errorf("%s needs %s or %s",
			minAccuracyOption, predictionsOption, predictionsFileOption)
	case c.By != "" && !c.grades():
		return advice.Errorf("%s needs %s or %s", byOption, predictionsOption, predictionsFileOption)
	case c.Grades != nil && !c.grades():
		return advice.Errorf("%s needs %s or %s", gradesOption, predictionsOption, predictionsFileOption)
	case c.Grades != nil && c.Grades.Columns != nil:
		return advice.Errorf("%s has its own columns; add others with %s",
			gradesOption, advice.Option("Keep"))
	case len(c.Keep) > 0 && c.Grades == nil:
		return advice.Errorf("%s needs %s: findings have no columns", advice.Option("Keep"), gradesOption)
	case c.MaxRating != 0 && c.By == "" && len(c.Require) == 0:
		return advice.Errorf("%s needs %s or %s: nothing else is rated",
			advice.Option("MaxRating"), byOption, requireOption)
	case slices.Contains(inputs[slices.Index(inputs, "-")+1:], "-"):
		return errors.New("standard input is named twice, but can be read only once")
	case c.isShard():
		return c.validateShard()
	}
	return nil
}

func (c *Config) grades() bool { return c.Predictions != "" || c.PredictionsFile != "" }
