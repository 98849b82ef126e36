package solvertest_test

import (
	"fmt"

	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/solvertest"
)

func ExampleTestSolver() {
	fmt.Println(solvertest.TestSolver(bitmask.New))
	// Output: <nil>
}
