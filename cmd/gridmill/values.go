package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/solver/rating"
)

// Each flag puts its value straight into a field of the command's config, and leaves
// the field as it is if it is not given. These make the kinds of flag.

// A valueFlag is one that takes a value.
type valueFlag struct {
	cli.StringFlag
	// choices are the words that a shell can complete. Several says that the value
	// is a list of them, between commas.
	choices []string
	several bool
}

// newFlag makes a flag whose value parse reads. The help shows byDefault, unless it is "".
func newFlag[T any](
	to *T, parse func(string) (T, error), name, heading, usage, byDefault string,
) *valueFlag {
	flag := &valueFlag{
		StringFlag: cli.StringFlag{Name: name, Category: heading, Usage: usage, DefaultText: byDefault},
	}
	flag.TakesFile = strings.Contains(usage, "`FILE`")
	flag.Action = func(c *cli.Context, text string) (err error) {
		*to, err = parse(text)
		if want, ok := errors.AsType[wanted](err); ok {
			return fmt.Errorf("invalid value %q for --%s: %w (see %s --help)",
				text, name, want, c.Command.HelpName)
		}
		return nameFlag(name, err)
	}
	return flag
}

// from sets the flag's choices.
func (f *valueFlag) from(choices ...string) *valueFlag {
	f.choices = choices
	return f
}

// A wanted error says what should stand in place of a value that cannot be read.
type wanted string

func (w wanted) Error() string { return "want " + string(w) }

// A complaint is an error whose words follow the name of a flag, as in "must be above zero".
type complaint struct{ error }

func complain(format string, args ...any) error { return complaint{fmt.Errorf(format, args...)} }

func nameFlag(name string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.As(err, new(complaint)):
		return fmt.Errorf("--%s %w", name, err)
	}
	return fmt.Errorf("--%s: %w", name, err)
}

func textFlag(to *string, name, heading, usage, byDefault string) *valueFlag {
	return newFlag(to, asText, name, heading, usage, byDefault)
}

// listFlag makes a flag that takes several values between commas.
func listFlag[T any](
	to *[]T, parse func(string) (T, error), name, heading, usage, byDefault string,
) *valueFlag {
	items := func(text string) ([]T, error) {
		return parseEach(strings.Split(strings.TrimSpace(text), ","), parse)
	}
	flag := newFlag(to, items, name, heading, usage, byDefault)
	flag.several = true
	return flag
}

// repeatedFlag makes a flag that may be given several times.
func repeatedFlag[T any](to *[]T, parse func(string) (T, error), name, heading, usage string) cli.Flag {
	return &cli.StringSliceFlag{
		Name: name, Category: heading, Usage: usage, KeepSpace: true,
		TakesFile: strings.Contains(usage, "`FILE`"),
		Action: func(_ *cli.Context, texts []string) (err error) {
			*to, err = parseEach(texts, parse)
			return nameFlag(name, err)
		},
	}
}

func parseEach[T any](texts []string, parse func(string) (T, error)) (_ []T, err error) {
	values := make([]T, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		values[i], err = parse(texts[i])
	}
	return values, err
}

// switchFlag makes a flag that takes no value.
func switchFlag(to *bool, name, heading, usage string) *cli.BoolFlag {
	return &cli.BoolFlag{
		Name: name, Category: heading, Usage: usage, Destination: to, DisableDefaultText: true,
	}
}

// countFlag makes a flag that takes a number from 1.
func countFlag[N int | int64](to *N, name, heading, usage, byDefault string) *valueFlag {
	return newFlag(to, atLeast[N](1), name, heading, usage, byDefault)
}

// The rest read values.

func asText(text string) (string, error) { return text, nil }
func asName(text string) (string, error) { return strings.TrimSpace(text), nil }

// optional reads a value for a field that is nil unless it is set.
func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}

// atLeast reads a whole number. An int stops at what it holds on every system.
func atLeast[N int | int64](least int64) func(string) (N, error) {
	return func(text string) (N, error) {
		n, err := strconv.ParseInt(notOctal(text), 0, 64)
		switch _, isInt := any(N(0)).(int); {
		case err != nil:
			return 0, wanted("a number")
		case n < least:
			return 0, complain("must be at least %d, not %d", least, n)
		case isInt:
			n = min(n, math.MaxInt32)
		}
		return N(n), nil
	}
}

// notOctal drops a number's leading zeros, for which Go would take it for octal.
func notOctal(number string) string {
	digits := strings.TrimLeft(number, "+-")
	sign := number[:len(number)-len(digits)]
	for len(digits) > 1 && digits[0] == '0' && strings.ContainsRune("0123456789_", rune(digits[1])) {
		digits = strings.TrimPrefix(digits[1:], "_")
	}
	return sign + digits
}

func asSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(notOctal(text), 0, 64)
	if err != nil {
		return 0, wanted("a number from 0")
	}
	return seed, nil
}

func asDuration(text string) (time.Duration, error) {
	switch d, err := time.ParseDuration(text); {
	case err != nil:
		return 0, wanted("a number with a unit, as in 5s")
	case d <= 0:
		return 0, complain("must be above zero, not %v", d)
	default:
		return d, nil
	}
}

// asShare reads a share from 0 to 1, which may be written as a percentage.
func asShare(text string) (float64, error) {
	number := text
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		number = percent + "e-2" // unlike a division, this makes 99.9% exactly 0.999
	}
	share, err := strconv.ParseFloat(number, 64)
	if err != nil || !(0 <= share && share <= 1) {
		return 0, complain("takes a share, as in 95%% or 0.95, not %q", text)
	}
	return share, nil
}

func asMaxRating(text string) (value rating.Tenths, err error) {
	err = value.UnmarshalText([]byte(text))
	if err == nil && value < 10 {
		err = complain("must be at least 1.0")
	}
	return value, err
}

// asOffset leaves the range of a cell offset to the library.
func asOffset(text string) (*int, error) {
	n, err := strconv.ParseInt(notOctal(text), 0, strconv.IntSize)
	if err != nil {
		return nil, wanted("a number")
	}
	return new(int(n)), nil
}
