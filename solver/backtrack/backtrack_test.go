package backtrack

import (
	"testing"

	"github.com/gridmill/gridmill/solver/internal/conformance"
)

func TestConformance(t *testing.T) { conformance.Run(t, conformance.Variant{New: New, Naive: true}) }

func BenchmarkCorpus(b *testing.B) { conformance.Benchmark(b, New, "kaggle.csv") }
