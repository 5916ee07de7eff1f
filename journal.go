package coil

import (
	"context"
	"iter"

	"github.com/coil/coil/internal/bind"
	"github.com/coil/coil/internal/journal"
)

var (
	// ErrSuspend, returned by a host function, pauses the run. No finally clause runs, and the run's error
	// matches it. With a journal, Resume makes that call again and goes on.
	ErrSuspend = bind.ErrSuspend
	// ErrJournal is wrapped by the error for a journal that is damaged, has a newer format, or does not
	// match its replay.
	ErrJournal = journal.ErrUnusable
)

// A Journal stores the records from which an Instance can be brought back. OpenJournal gives one in a
// file; implement it to use a database. One Instance may use it at a time.
type Journal interface {
	// Records yields every record, in order. The bytes need last only until the next.
	Records() iter.Seq2[[]byte, error]
	// Append adds a record, whole or not at all, and returns once it would survive a crash. It may keep the
	// bytes. number is how many records there should be before it. If there are more, a second writer is at
	// work, and Append must fail.
	Append(number uint64, record []byte) error
}

// WithJournal records in j all that comes into the instance, so that Resume can go on after a pause or a
// crash, in any process. A run that ends by a limit, a cancellation, a panic or Abort is rolled back.
// docs/journals.md has the rules, and what cannot be recorded.
func WithJournal(j Journal) Option { return func(s *settings) { s.journal = j } }

// Resume replays the instance's journal, which repeats no host call that completed, and goes on with its last
// run if that is unfinished. It returns what that run gives, or gave; with no such run, None. First give
// the instance the same options, and Set the same funcs.
func (in *Instance) Resume(ctx context.Context) (Value, error) {
	result, err := in.session().Resume(ctx)
	return Value(result), err
}

// CallID returns a string that is unique to the host call which was given ctx, and the same when Resume
// makes that call again. Use it as an idempotency key. For any other context it returns "".
func CallID(ctx context.Context) string { return bind.CallID(ctx) }
