package anysize

import (
	"testing"

	"github.com/gridmill/gridmill/solver/internal/conformance"
)

func TestConformance(t *testing.T) {
	conformance.Run(t, conformance.Variant{New: New, AnySize: true})
}

func BenchmarkCorpus(b *testing.B) { conformance.Benchmark(b, New) }

func BenchmarkSizes(b *testing.B) { conformance.BenchmarkSizes(b, New) }
