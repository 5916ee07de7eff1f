package vm

import "testing"

func TestEveryOpcodeHasItsRow(t *testing.T) {
	names := map[string]bool{"": true}
	for op, info := range opcodes {
		if names[info.name] {
			t.Errorf("opcode %d has no name of its own: %q", op, info.name)
		}
		names[info.name] = true
		if info.second != opGeneric && info.first == opGeneric {
			t.Errorf("%s has a second half and no first", info.name)
		}
	}
}
