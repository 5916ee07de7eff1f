package scripttest_test

import (
	"testing"

	"github.com/coil/coil/internal/scripttest"
)

func TestScripts(t *testing.T) {
	scripttest.Each(t, func(t *testing.T, script scripttest.Script) {
		for _, mode := range scripttest.Modes {
			script.Check(t, mode)
		}
	})
}
