//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
)

// A console is the REPL on an emulated terminal.
type console struct {
	t      *testing.T
	cmd    *exec.Cmd
	keys   *os.File
	screen vt10x.Terminal
}

func openConsole(t *testing.T, home string, args ...string) *console {
	cmd := command(t, args...)
	cmd.Dir, cmd.Env = home, append(os.Environ(), "HOME="+home, "COIL_HISTORY=", "TERM=xterm", "INPUTRC="+filepath.Join(home, "none"))
	keys, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 60, Cols: 120})
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { _ = keys.Close() })
	c := &console{t, cmd, keys, vt10x.New(vt10x.WithSize(120, 60), vt10x.WithWriter(keys))}
	go func() {
		for output := bufio.NewReader(keys); c.screen.Parse(output) == nil; {
		}
	}()
	c.press("", "for help.\n>>>")
	return c
}

// press types keys, and waits until the screen ends in want.
func (c *console) press(keys, want string) {
	c.t.Helper()
	_, err := c.keys.WriteString(keys)
	must(c.t, err)
	for deadline := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		var shown strings.Builder
		for line := range strings.Lines(c.screen.String()) {
			shown.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
		if text := strings.TrimSpace(shown.String()); strings.HasSuffix(text, want) {
			return
		} else if time.Now().After(deadline) {
			c.t.Fatalf("after %q the screen is\n%s\n\nand does not end in\n%s", keys, text, want)
		}
	}
}

// enter types a line, and waits for its output and the next prompt.
func (c *console) enter(line, output string) {
	c.t.Helper()
	c.press(line, line)
	if output == "" {
		output = line
	}
	c.press("\r", output+"\n>>>")
}

func (c *console) leave(keys string, status int) {
	c.t.Helper()
	c.press(keys, "")
	if _ = c.cmd.Wait(); c.cmd.ProcessState.ExitCode() != status {
		c.t.Fatalf("ended with %v, want status %d", c.cmd.ProcessState, status)
	}
}

func TestREPLEditing(t *testing.T) {
	home := t.TempDir()
	c := openConsole(t, home)
	c.enter("6 * 7", "42")
	c.enter("_ + 1", "43")
	c.enter("print('partial', end='')", "\npartial")
	c.enter("1 / 0", "    1 / 0\n    ~~^~~\nZeroDivisionError: division by zero")

	// Blocks indent themselves. The x's show where each line starts.
	c.press("def adder(n):\r", ">>> def adder(n):")
	c.press("x", "\n        x")
	c.press("\x7fif n:\r", "\n        if n:")
	c.press("x", "\n            x")
	c.press("\x7freturn lambda a: a + n\r", "a + n")
	c.press("x", "a + n\n        x")
	c.press("\x7f\r", "a + n\n\n>>>")
	c.press("add\t", ">>> adder")
	c.enter("(1)(2)", "3")
	c.press(":explain adder(1)\r", ">>>")
	c.enter("'done'", "'done'")
	if screen := c.screen.String(); !strings.Contains(screen, "captures n by value") {
		t.Fatalf(":explain showed\n%s", screen)
	}
	c.enter(":dis len", "needs a Python function or a generator, not builtin_function_or_method")

	c.press("\x1b[200~  class A:\r    tag = 'é'\r\r    @property\r    def trap(self): print('ran')\r  a = A()\r  a.tag\x1b[201~", "a.tag")
	c.press("\r", "'é'\n>>>")
	c.press("a.tag.isup\t", ">>> a.tag.isupper")
	c.press("\x03", "KeyboardInterrupt\n>>>")
	c.press("a.trap.\t", ">>> a.trap.")
	c.press("x", ">>> a.trap.x") // and the property printed nothing
	c.press("\x03", "KeyboardInterrupt\n>>>")
	c.press("for i in 'z': i\x1b\r", "'z'\n>>>")
	c.leave("\x04", 0)

	c = openConsole(t, home)
	c.press("\x1b[A", ">>> for i in 'z': i")
	c.press("\x03", "KeyboardInterrupt\n>>>")
	c.leave("exit(3)\r", 3)
}

func TestREPLOutlivesItsEntries(t *testing.T) {
	c := openConsole(t, t.TempDir(), "--max-memory", "32MiB", "--dir", ".:rw")
	c.enter("import asyncio, itertools; kept = 5; f = open('f', 'w')", "")
	c.press("print('go'); sum(itertools.count())\r", "\ngo")
	c.press("\x03", "KeyboardInterrupt\n>>>")
	c.enter("'x' * 10**9", "memory limit of 33554432 bytes exceeded")
	c.enter("f.write('abc'); f.close(); open('f').read()", "3\n'abc'")

	// An input() that was interrupted takes none of the keys that follow.
	c.press("input('who? ')\r", "\nwho?")
	c.press("\x03", "KeyboardInterrupt\n>>>")
	c.press("input('who? ')\r", "\nwho?")
	c.press("me\r", "who? me\n'me'\n>>>")

	c.enter("await asyncio.sleep(0); task = asyncio.create_task(asyncio.sleep(0.01, 'late'))", "")
	c.press("print('go'); await asyncio.sleep(1000)\r", "\ngo")
	c.press("\x03", "KeyboardInterrupt\n>>>")
	c.enter("await asyncio.sleep(0); 'x' * 10**9", "bytes exceeded")
	c.enter("await task, kept", "('late', 5)")
	c.enter("asyncio.run(asyncio.sleep(0, 1))", "\n1")
	c.leave("quit\r", 0)
}

func TestREPLEndsAsAScriptDoes(t *testing.T) {
	home := t.TempDir()
	c := openConsole(t, home, "--dir", ".:rw")
	c.enter("import atexit, os; _ = atexit.register(os.mkdir, 'made'); os.path.exists('made')", "\nFalse")
	c.leave("exit(3)\r", 3)
	_, err := os.Stat(filepath.Join(home, "made"))
	must(t, err)
}
