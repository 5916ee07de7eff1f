//go:build unix

package main

import (
	"bufio"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestTimeoutFiresWhileTheOutputPipeIsFull(t *testing.T) {
	for _, code := range []string{
		"while True: print('y' * 999)",
		"import sys\nwhile True:\n try: sys.stderr.write('y' * 999)\n except OSError: pass",
		"print('y' * 10**7)",
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			reader, writer, err := os.Pipe()
			must(t, err)
			cmd := command(t, "run", "--timeout", "200ms", "-c", code)
			cmd.Stdout, cmd.Stderr = writer, writer
			if err = cmd.Run(); cmd.ProcessState.ExitCode() != statusLimit {
				t.Errorf("ended with %v", err)
			}
			must(t, reader.Close())
			must(t, writer.Close())
		})
	}
}

func TestTerminationLosesNothing(t *testing.T) {
	for _, wait := range []string{"time.sleep(1000)", "while True: pass"} {
		cmd := command(t, "run", "--dir", ".:rw", "-c", "import tempfile, time\nf, t = open('log', 'w'), tempfile.TemporaryDirectory()\nf.write('row')\nprint()\n"+wait)
		cmd.Dir = t.TempDir()
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		must(t, err)
		must(t, cmd.Process.Signal(syscall.SIGTERM))
		err = cmd.Wait()
		data, _ := os.ReadFile(filepath.Join(cmd.Dir, "log"))
		entries, _ := os.ReadDir(cmd.Dir)
		if cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM || string(data) != "row" || len(entries) != 1 {
			t.Errorf("%s: ended with %v, leaving %q in %v", wait, err, data, entries)
		}
	}
}
