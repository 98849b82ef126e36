package advice

import (
	"fmt"
	"strings"

	"github.com/xrash/smetrics"
)

// Nearest returns the known name that is most like name, or "" if none is close.
func Nearest(name string, known []string) string {
	nearest, best := "", 0.75
	for _, k := range known {
		if score := smetrics.JaroWinkler(strings.ToLower(name), k, 0.7, 4); score > best {
			nearest, best = k, score
		}
	}
	return nearest
}

// Unknown returns the error for a name that is none of the known ones. Kind
// says what it should have named, such as "solver".
func Unknown(kind, name string, known []string) error {
	hint := ""
	if nearest := Nearest(name, known); nearest != "" {
		hint = fmt.Sprintf(": did you mean %s?", nearest)
	}
	return fmt.Errorf("unknown %s %q%s (choose from %s)", kind, name, hint, strings.Join(known, ", "))
}
