package closures_test

import (
	"strings"
	"testing"

	"github.com/coil/coil"
)

// The scripts in testdata run with --no-opt too, where nothing is lent, so this case is here.
func TestNoEscapeRefusesACalleeThatMayKeepIt(t *testing.T) {
	program, err := coil.Compile("order.py", `
from closures import no_escape

class Hoard(list):
    def sort(self, key):
        self.append(key)

def order(rows):
    @no_escape
    def key(row):
        return row
    rows.sort(key=key)

order([2, 1])
order(Hoard())
`)
	if err != nil {
		t.Fatal(err)
	}
	_, err = coil.New().Run(t.Context(), program)
	if err == nil || !strings.Contains(err.Error(), "@no_escape") || !strings.Contains(err.Error(), "Hoard.sort") {
		t.Errorf("got %v", err)
	}
}
