//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long a test waits for what should happen at once.
const patience = 30 * time.Second

func command(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, "coil", args...)
}

// A process is a running script whose standard output and error share one pipe, and whose input never comes.
type process struct {
	*exec.Cmd
	t      *testing.T
	pipe   io.Closer
	output *bufio.Reader
}

func start(t *testing.T, code string) *process {
	cmd := command(t, "-c", code)
	pipe, err := cmd.StdoutPipe()
	must(t, err)
	_, err = cmd.StdinPipe()
	must(t, err)
	cmd.Stderr = cmd.Stdout
	must(t, cmd.Start())
	return &process{cmd, t, pipe, bufio.NewReader(pipe)}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *process) expect(want string) {
	p.t.Helper()
	if line, _ := p.output.ReadString('\n'); line != want+"\n" {
		p.t.Fatalf("got %q, want %q", line, want)
	}
}

func (p *process) finish(status int, lastLine string) {
	p.t.Helper()
	rest, _ := io.ReadAll(p.output)
	_ = p.Wait() // the status is checked next
	if got := p.ProcessState.ExitCode(); got != status || !strings.HasSuffix(string(rest), lastLine+"\n") {
		p.t.Fatalf("exit status %d after %q, want %d after %q", got, rest, status, lastLine)
	}
}

func TestStreamsKeepTheirOrder(t *testing.T) {
	p := start(t, "import sys; print(1); print(2, file=sys.stderr); print(3); sys.exit('4')")
	p.expect("1")
	p.expect("2")
	p.expect("3")
	p.finish(1, "4")
}

// Each script's first line must also reach the pipe while it is still running.
func TestInterrupt(t *testing.T) {
	for _, code := range []string{
		"while True: pass",
		"sum(itertools.count())",
		"time.sleep(1000)",
		"input()",
		"asyncio.run(asyncio.sleep(1000))",
	} {
		t.Run(code, func(t *testing.T) {
			p := start(t, "import asyncio, itertools, time\nprint('ready')\n"+code)
			p.expect("ready")
			must(t, p.Process.Signal(os.Interrupt))
			p.finish(130, "KeyboardInterrupt")
		})
	}
}

func TestSecondInterruptCannotBeCaught(t *testing.T) {
	p := start(t, `
while True:
    try:
        print("ready")
        while True: pass
    except KeyboardInterrupt:
        print("caught")`)
	p.expect("ready")
	must(t, p.Process.Signal(os.Interrupt))
	p.expect("caught")
	must(t, p.Process.Signal(os.Interrupt))
	p.finish(130, "KeyboardInterrupt")
}

func TestClosedPipeEndsTheScript(t *testing.T) {
	p := start(t, "while True: print('y')")
	p.expect("y")
	must(t, p.pipe.Close())
	err := p.Wait()
	if p.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGPIPE {
		t.Fatalf("ended with %v, want SIGPIPE", err)
	}
}
