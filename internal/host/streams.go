package host

import "io"

// A Stream is a standard stream, by its usual number.
type Stream uint8

// The standard streams.
const (
	Stdin Stream = iota
	Stdout
	Stderr
)

func (h *Host) stream(s Stream) any { return [...]any{h.Stdin, h.Stdout, h.Stderr}[s] }

// Write writes all of p to Stdout or Stderr.
func (h *Host) Write(s Stream, p []byte) error {
	if h.Recorder != nil {
		return h.Recorder.output(true, func() error { return h.write(s, p) })
	}
	return h.write(s, p)
}

func (h *Host) write(s Stream, p []byte) error {
	w, name := h.Stdout, "Stdout.Write"
	if s == Stderr {
		w, name = h.Stderr, "Stderr.Write"
	}
	defer Blame(name)
	n, err := w.Write(p)
	if err == nil && n < len(p) {
		return io.ErrShortWrite
	}
	return err
}

// Flush sends on what Stdout or Stderr has buffered.
func (h *Host) Flush(s Stream) error {
	w, ok := h.stream(s).(interface{ Flush() error })
	if !ok {
		return nil
	}
	defer Blame([...]string{Stdout: "Stdout.Flush", Stderr: "Stderr.Flush"}[s])
	if h.Recorder != nil {
		return h.Recorder.output(false, w.Flush)
	}
	return w.Flush()
}

// IsTerminal reports whether a stream says that it is a terminal.
func (h *Host) IsTerminal(s Stream) bool {
	defer Blame("IsTerminal")
	terminal, ok := h.stream(s).(interface{ IsTerminal() bool })
	return ok && h.Recorder == nil && terminal.IsTerminal()
}

// TerminalSize returns the size that a stream gives for its terminal, or zeros.
func (h *Host) TerminalSize(s Stream) (columns, lines int) {
	defer Blame("TerminalSize")
	if terminal, ok := h.stream(s).(interface{ TerminalSize() (int, int) }); ok && h.Recorder == nil {
		return terminal.TerminalSize()
	}
	return 0, 0
}
