// Package small has the rule for 4×4 and 6×6. Their solutions fall into only 2 and 49
// classes, so a job that keeps answers apart goes by the exact solution there.
package small

import "github.com/gridmill/gridmill/solver"

// Is reports whether the rule holds for a shape.
func Is(shape solver.Shape) bool { return shape.Size() <= 6 }

// Warning tells the user that some things, in the plural, have followed the rule.
func Warning(things string) string {
	return "4×4 and 6×6 have too few classes of solution, so their " + things +
		" go by the exact solution, and not by its equivalents"
}
