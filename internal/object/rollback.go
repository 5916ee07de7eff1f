package object

// A limit or a cancellation ends a run without running its finally clauses and __exit__ methods. So
// that the next run does not find sys.stdout redirected or an event loop running, the interpreter's
// settings go back to what they were when the stopped run began. The script's own data does not.

// Settings is a State, or a Local, that a stopped run must not leave changed. Neither method may run Python code.
// One that a run creates has had no Checkpoint, so its zero value stands for the defaults.
type Settings interface {
	// Checkpoint notes the settings. It is called for every run, so it should not allocate.
	Checkpoint(t *Thread)
	// Rollback restores what Checkpoint noted.
	Rollback(t *Thread)
}

// checkpoint is the Thread's own part of the settings.
type checkpoint struct{ tasks, maxIntDigits, recursionLimit int }

// settle starts a run: it undoes the last one's changes to the settings if that was stopped, and otherwise keeps them.
func (t *Thread) settle(stopped bool) {
	if stopped {
		t.tasks, t.MaxIntDigits = min(t.tasks, t.saved.tasks), t.saved.maxIntDigits
		_ = t.Engine.SetRecursionLimit(t.saved.recursionLimit) // it was valid then, and nothing is running
	}
	t.saved = checkpoint{t.tasks, t.MaxIntDigits, t.Engine.RecursionLimit()}
	// One part of the settings may lead to another, so all are restored before any is noted.
	if stopped {
		t.eachSettings(Settings.Rollback)
	}
	t.eachSettings(Settings.Checkpoint)
}

func (t *Thread) eachSettings(do func(Settings, *Thread)) {
	for _, states := range [...][]traceable{t.states, t.locals} {
		for _, state := range states {
			if settings, ok := state.(Settings); ok {
				do(settings, t)
			}
		}
	}
}
