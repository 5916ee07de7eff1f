package iomod

import (
	"testing"

	"github.com/coil/coil/internal/object"
)

func TestInputLosesItsCarriageReturnsOnWindows(t *testing.T) {
	for system, want := range map[string]string{"windows": "a\n", "linux": "a\r\n"} {
		mode, err := parseNewline(new(object.Thread), inputNewline(system))
		if got := mode.incoming("a\r\n"); err != nil || got != want {
			t.Errorf("%s: got %q, %v", system, got, err)
		}
	}
}
