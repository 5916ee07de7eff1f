package interp_test

import (
	"fmt"
	"testing"
)

func TestCollidingKeysTakeLinearSteps(t *testing.T) {
	py := newInterpreter(1 << 30)
	execute(t, py, "collisions.py", read(t, "testdata/collisions.py"))
	for _, kind := range []string{
		"str", "bytes", "int", "tuple of ints", "tuple of floats", "tuple with a class", "named tuple", "frozenset", "complex", "decimal",
	} {
		steps := func(n int) int64 {
			execute(t, py, kind, fmt.Sprintf("keys = colliding(%q, 2000)[:%d]", kind, n))
			execute(t, py, kind, "use(keys)")
			return py.Steps()
		}
		if few, many := steps(500), steps(2000); many > 5*few {
			t.Errorf("%s: %d steps for 500 keys, and %d for 2,000", kind, few, many)
		}
	}
}

func TestCollidingKeysKeepTheirMeaning(t *testing.T) {
	py := newInterpreter(1 << 30)
	execute(t, py, "collisions.py", read(t, "testdata/collisions.py"))
	execute(t, py, "model", "compare_with_a_list()")
	execute(t, py, "meddle", "meddle_while_comparing()")
}
