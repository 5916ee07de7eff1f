package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil/coil/internal/golden"
)

// Neovim is set up by the lines in the docs, and edits a file with CRLF, a byte order mark and a space in its path.
func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Skip(err)
	}
	_, setup, _ := strings.Cut(golden.Read(t, "../../docs/editors.md"), "```lua\n")
	setup, _, _ = strings.Cut(setup, "```")
	home := t.TempDir()
	for name, text := range map[string]string{
		"init.lua":       setup,
		"session.lua":    golden.Read(t, "testdata/neovim.lua"),
		"pyproject.toml": "",
		"my hooks.py":    "\uFEFFdef make():\r\n    return '😀', [lambda: é for é in (1, 2)]\r\n",
	} {
		if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	editor := exec.CommandContext(t.Context(), nvim, "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", "session.lua")
	editor.Dir, editor.Env = home, os.Environ()
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		editor.Env = append(editor.Env, "XDG_"+kind+"_HOME="+home)
	}
	var stderr strings.Builder
	editor.Stderr = &stderr
	output, err := editor.Output()
	if err != nil {
		t.Fatalf("%v\n%s%s", err, output, stderr.String())
	}
	golden.Check(t, "testdata/neovim.golden", string(output))
}
