package main

import (
	"errors"
	"os/exec"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/coil/coil/internal/jit"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"coil": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Condition: func(name string) (bool, error) {
			if name != "jit" {
				return false, errors.New("unknown condition " + name)
			}
			return jit.Available(), nil
		},
	})
}

// status is the script command "status N PROGRAM ARG...": exec, which must end with that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func TestPlainRunAgreesWithTheParser(t *testing.T) {
	for _, line := range []string{"a.py", "./run x", "run run", "run a.py --no-opt -c x -- y"} {
		var parsed commands
		if _, err := kong.Must(&parsed, kong.Vars{"version": ""}).Parse(strings.Fields(line)); err != nil {
			t.Fatal(err)
		}
		if got := plainRun(strings.Fields(line)); !reflect.DeepEqual(got, &parsed.Run) {
			t.Errorf("%s: got %+v, want %+v", line, got, parsed.Run)
		}
	}
	for _, line := range []string{"", "run", "dis a.py", "run --no-opt a.py", "-c 1.5"} {
		if got := plainRun(strings.Fields(line)); got != nil {
			t.Errorf("%s: got %+v, want it left to the parser", line, got)
		}
	}
}
