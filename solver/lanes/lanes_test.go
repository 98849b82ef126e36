package lanes_test

import (
	"testing"

	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/lanes"
)

func TestConformance(t *testing.T) { conformance.Run(t, conformance.Variant{New: lanes.New}) }

func TestConformancePlain(t *testing.T) { conformance.Run(t, conformance.Variant{New: lanes.NewPlain}) }
