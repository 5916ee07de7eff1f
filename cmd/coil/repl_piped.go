package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/syntax"
)

// readPiped reads an entry of -i from a pipe or a file, with the prompts on standard error.
func (s *session) readPiped() (entry string, err error) {
	for prompt := ">>> "; ; prompt = "... " {
		fmt.Fprint(os.Stderr, prompt)
		line, err := s.readLine()
		if err != nil || line == "" && entry != "" {
			return entry, err
		} else if line == "" {
			fmt.Fprintln(os.Stderr)
			return "", io.EOF
		}
		if entry += line; !syntax.NeedsMore(strings.TrimSuffix(entry, "\n")) {
			return entry, nil
		}
	}
}

// readLine reads through the script's own standard input, so that input() and the prompt share one buffer.
func (s *session) readLine() (line string, err error) {
	err = s.py.Do(context.Background(), func(t *object.Thread) error {
		got, err := ops.ImportAttr(t, "_io", "stdin")
		if err == nil {
			got, err = ops.CallMethod(t, got, "readline")
			line, _ = got.AsString()
		}
		return err
	})
	return line, err
}
