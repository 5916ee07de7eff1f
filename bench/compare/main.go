//go:build linux

// Command compare times the programs under bench as whole processes, on coil in several set-ups and
// on its peers, and prints the tables of docs/performance.md. Run it from the root of the repository,
// with python3.14 and pypy3 on PATH.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/coil/coil"
)

// setup is one way to run a program: its file goes after the command.
type setup struct {
	title   string
	command []string
}

type measurement struct {
	wall time.Duration // 0 if the output was wrong
	mib  int64
}

func main() {
	runs := flag.Int("runs", 3, "how many times to run each program; the best time counts")
	embedded := flag.String("embedded", "", "run this one program through the library, and nothing else")
	flag.Parse()
	log.SetFlags(0)
	if *embedded != "" {
		check(runEmbedded(*embedded))
		return
	}
	build := exec.Command("go", "build", "-o", "coil", "./cmd/coil")
	build.Stderr, build.Env = os.Stderr, append(os.Environ(), "CGO_ENABLED=0")
	check(build.Run())
	self, err := os.Executable()
	check(err)
	setups := []setup{
		{"CPython", []string{"python3.14"}},
		{"coil", []string{"./coil", "run"}},
		{"PyPy", []string{"pypy3"}},
		{"`--jit off`", []string{"./coil", "run", "--jit", "off"}},
		{"Library", []string{self, "-embedded"}},
		{"Tight limits", []string{"./coil", "run", "--timeout", "1m", "--max-memory", "64MiB"}},
	}
	for _, group := range []string{"closures", "general", "further", "runtime"} {
		printTable(group, setups, *runs)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// runEmbedded runs a program as a Go service would: with the default limits and collector settings.
func runEmbedded(file string) error {
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	program, err := coil.Compile(file, string(source))
	if err == nil {
		_, err = coil.New(coil.WithStdout(os.Stdout)).Run(context.Background(), program)
	}
	return err
}

// printTable prints each setup's speed as a multiple of the first's, and the memory of the first two.
func printTable(group string, setups []setup, runs int) {
	files, err := filepath.Glob(filepath.Join("bench", group, "*.py"))
	check(err)
	fmt.Printf("\n| %s | CPython ms |", group)
	for _, s := range setups[1:] {
		fmt.Printf(" %s |", s.title)
	}
	fmt.Printf(" MiB, coil / CPython |\n|---%s|\n", strings.Repeat("|--:", len(setups)+1))
	logSums, counts := make([]float64, len(setups)), make([]float64, len(setups))
	for _, file := range files {
		best := measureInTurn(setups, file, runs)
		fmt.Printf("| %s | %d |", strings.TrimSuffix(filepath.Base(file), ".py"), best[0].wall.Milliseconds())
		for i := 1; i < len(best); i++ {
			if best[0].wall == 0 || best[i].wall == 0 {
				fmt.Print(" fails |")
				continue
			}
			speed := float64(best[0].wall) / float64(best[i].wall)
			logSums[i], counts[i] = logSums[i]+math.Log(speed), counts[i]+1
			fmt.Printf(" %.2f |", speed)
		}
		fmt.Printf(" %d / %d |\n", best[1].mib, best[0].mib)
	}
	fmt.Print("| **Geometric mean** | |")
	for i := 1; i < len(setups); i++ {
		fmt.Printf(" **%.2f** |", math.Exp(logSums[i]/counts[i]))
	}
	fmt.Println(" |")
}

// measureInTurn alternates the setups, so that a slow spell of the machine falls on all alike.
func measureInTurn(setups []setup, file string, runs int) []measurement {
	want, err := os.ReadFile(strings.TrimSuffix(file, ".py") + ".out")
	check(err)
	best := make([]measurement, len(setups))
	for run := range runs {
		for i, s := range setups {
			if m := measure(s, file, want); run == 0 || m.wall < best[i].wall {
				best[i] = m
			}
		}
	}
	return best
}

func measure(s setup, file string, want []byte) measurement {
	command := exec.Command(s.command[0], append(s.command[1:], file)...)
	start := time.Now()
	if got, err := command.Output(); err != nil || !bytes.Equal(got, want) {
		return measurement{}
	}
	return measurement{time.Since(start), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss / 1024}
}
