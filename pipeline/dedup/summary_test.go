package dedup

import (
	"strings"
	"testing"

	"github.com/gridmill/gridmill/pipeline/internal/runtest"
)

func TestStoredSummaryOpensWhole(t *testing.T) {
	stored := runtest.Read(t, "testdata/summary-v1.json")
	summary, err := ReadSummary(strings.NewReader(stored))
	runtest.Must(t, err)
	var again strings.Builder
	runtest.Must(t, summary.WriteJSON(&again))
	if summary.Kept != 990 || summary.Overlaps != 10 || again.String() != stored {
		t.Errorf("got %+v, written again as\n%s", summary, &again)
	}
}
