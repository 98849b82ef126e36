package dlx

import (
	"testing"

	"github.com/gridmill/gridmill/solver/internal/conformance"
)

func TestConformance(t *testing.T) { conformance.Run(t, conformance.Variant{New: New}) }

func BenchmarkCorpus(b *testing.B) { conformance.Benchmark(b, New) }
