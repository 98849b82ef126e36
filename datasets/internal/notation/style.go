package notation

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// BoxOption is the option that says how boxes stand.
const BoxOption advice.Option = "Box"

// A Style is what one grid cannot always tell: how its boxes stand, and which symbols
// it has. The user says so, or for the symbols the head of the file.
type Style struct {
	box solver.Shape
	// symbols has those of each size, or "" if they are not known.
	symbols [solver.MaxSize + 1]string
}

// ParseStyle checks the options. Box is as "3x2", and either may be empty.
func ParseStyle(box, symbols string) (Style, error) {
	var style Style
	if box != "" {
		shape, err := solver.ParseBox(box)
		if err != nil {
			return style, advice.Errorf("%s %w", BoxOption, err)
		}
		style.box = shape
	}
	if symbols == "" {
		return style, nil
	}
	for i, r := range symbols {
		isPlain := r <= unicode.MaxASCII && (unicode.IsDigit(r) || unicode.IsLetter(r))
		if !isPlain || strings.IndexRune(strings.ToLower(symbols), unicode.ToLower(r)) != i {
			return style, advice.Errorf("%s takes digits and letters, each once; not %q",
				cells.SymbolsOption, symbols)
		}
	}
	if _, ok := solver.ShapeOfSize(len(symbols)); !ok {
		return style, advice.Errorf("%s takes 4, 6, 8, 9, 12, 16 or 25 characters, not %d",
			cells.SymbolsOption, len(symbols))
	}
	// A small grid with a high digit is a damaged 9×9.
	size := len(symbols)
	areDigits := strings.Trim(symbols, "0"+solver.Symbols[:size]) == "" &&
		!strings.ContainsFunc(symbols, unicode.IsLetter)
	if size <= cells.Usual && !areDigits && strings.ContainsFunc(symbols, unicode.IsDigit) {
		return style, advice.Errorf(
			"%s takes only letters for %d×%[2]d, or only digits up to %[2]d; not %q",
			cells.SymbolsOption, size, symbols)
	}
	style.symbols[size] = symbols
	return style, nil
}

// Of returns the shape and the symbols of a size. Those are "" if they are the usual ones.
func (s *Style) Of(size int) (solver.Shape, string) {
	shape, symbols := cells.ShapeOf(size), s.symbols[size]
	if size == s.box.Size() {
		shape = s.box
	}
	if areUsual(symbols) {
		symbols = ""
	}
	return shape, symbols
}

// areUsual reports whether symbols are the first of [solver.Symbols], or none.
func areUsual(symbols string) bool {
	return symbols == solver.Symbols[:min(len(symbols), len(solver.Symbols))]
}

// Names reports whether the user has spoken of a size that is not above the usual one.
func (s *Style) Names(size int) bool { return s.box.Size() == size || s.symbols[size] != "" }

// KeepsDigits reports whether a 9×9 in digits is what it seems.
func (s *Style) KeepsDigits() bool {
	return s == nil || areUsual(s.symbols[cells.Usual])
}

// Learn sets the symbols of a size, unless the user has.
func (s *Style) Learn(symbols string) {
	s.symbols[len(symbols)] = cmp.Or(s.symbols[len(symbols)], symbols)
}

// Known returns the symbols of each size for which they are known.
func (s *Style) Known() []string {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.symbols[:]), func(set string) bool { return set == "" })
}

// Agrees reports whether the grids of two files could be read as those of one.
func (s *Style) Agrees(other *Style) bool {
	return s == nil || other == nil ||
		slices.EqualFunc(s.symbols[:], other.symbols[:], func(a, b string) bool {
			return a == "" || b == "" || strings.EqualFold(a, b)
		})
}

// Apply gives a puzzle its boxes and its symbols, or fails if those are in doubt. A nil
// style is that of a file which is still being detected, and lets any guess stand.
func (s *Style) Apply(g *cells.Grid) error {
	if s == nil {
		return nil
	}
	size := g.Size()
	if size == s.box.Size() {
		g.Shape = s.box
	}
	switch {
	case s.symbols[size] != "":
		return g.Respell(s.symbols[size])
	case g.Guessed:
		return cells.ErrSymbols
	}
	return nil
}
