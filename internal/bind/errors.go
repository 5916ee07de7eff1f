package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
)

// A mismatch is a value that cannot cross. It is an error for the host, and an exception for a script.
type mismatch struct {
	class   *object.Type
	path    []string // innermost first, each as ".name" or "[key]"
	message string
	cause   error
}

func refuse(class *object.Type, format string, args ...any) *mismatch {
	return &mismatch{class: class, message: fmt.Sprintf(format, args...)}
}

func (m *mismatch) Error() string { return "coil: " + m.describe() }

func (m *mismatch) Unwrap() error { return m.cause }

func (m *mismatch) describe() string {
	const longestPath = 12
	path := slices.Clone(m.path)
	slices.Reverse(path)
	if len(path) > longestPath {
		path = append(path[:longestPath], "...")
	}
	if len(path) == 0 {
		return m.message
	}
	return strings.TrimPrefix(strings.Join(path, ""), ".") + ": " + m.message
}

// within adds a step to the path of a mismatch, and passes other errors through.
func within(err error, format string, args ...any) error {
	if m, ok := err.(*mismatch); ok {
		m.path = append(m.path, fmt.Sprintf(format, args...))
	}
	return err
}

// raise turns a mismatch into an exception, and passes other errors through.
func raise(t *Thread, err error) error {
	if m, ok := err.(*mismatch); ok {
		return attach(t, t.NewException(m.class, Text(t, m.describe())), m.cause)
	}
	return err
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Text makes a str of any Go string.
func Text(t *Thread, s string) Value { return t.Str(strings.ToValidUTF8(s, "\uFFFD")) }

// hostError is a Go error in a hidden slot of an exception.
type hostError struct {
	object.Header
	err error `copy:"share"`
}

var (
	hostErrorType = object.Declare[hostError]("coil.HostError", object.ObjectType, 0)
	hostErrorSlot = object.SharedStr(".error")
)

func (*hostError) Trace(*object.Walker) {}

func attach(t *Thread, e *object.Exception, err error) *object.Exception {
	if err != nil {
		holder := object.New[hostError](t, hostErrorType)
		holder.err = err
		object.StoreSlot(t, e.Value(), hostErrorSlot, holder.Value())
	}
	return e
}

// An Abort is a host function's request to end the run.
type Abort struct{ Reason error }

func (a *Abort) Error() string { return fmt.Sprint("aborted: ", a.Reason) }

func (a *Abort) Unwrap() error { return a.Reason }

// aborted is the error of such a run. It is no Abort, so that it ends no other run that it is returned to.
type aborted Abort

func (a *aborted) Error() string { return (*Abort)(a).Error() }

func (a *aborted) Unwrap() error { return a.Reason }

// stopFor returns the error that ends the run, if that is what the host's error asks for.
func stopFor(err error) error {
	if a, ok := errors.AsType[*Abort](err); ok {
		return (*aborted)(a)
	} else if errors.Is(err, ErrSuspend) {
		return &suspension{err}
	}
	return nil
}

// failure returns what the error of a host function means for the script.
func (s *Session) failure(err error) error {
	if stop := stopFor(err); stop != nil {
		return s.Stop(stop)
	}
	raised := s.exceptionFor(err)
	if stopped := s.Stopped(); stopped != nil { // a class of the script's ran into a limit
		return stopped
	}
	return raised
}

// exceptionFor returns the exception that a script sees for a host function's error.
func (s *Session) exceptionFor(err error) *object.Exception {
	t := &s.Thread
	class, message, raised := s.API.Requested(err)
	e := s.exception(raised.In(t), class, message, fmt.Sprint(err)) // fmt survives a nil pointer
	if e.Traceback != nil {                                         // the script's own, on its way back
		return e
	}
	return attach(t, e, err)
}

// exception returns raised if that is one, else an instance of the class with that name, else a
// RuntimeError with the text.
func (s *Session) exception(raised Value, name, message, text string) *object.Exception {
	t := &s.Thread
	if e, ok := object.As[object.Exception](raised); ok {
		e.Raised = false
		return e
	}
	if class := s.exceptionClass(strings.ToValidUTF8(name, "?")); class != nil {
		if made, err := t.Call(class.Value(), Text(t, message)); err == nil && made.Kind() == object.KindException { // it may need more
			return made.Exception()
		}
	}
	return t.NewException(object.RuntimeError, Text(t, text))
}

// HostErrors returns the Go errors behind e: its own, and those of the exceptions that it chains or groups.
func HostErrors(t *Thread, e *object.Exception) (errs []error) {
	seen := map[*object.Exception]bool{}
	for pending := []*object.Exception{e}; len(pending) > 0 && t.Spend(1) == nil; pending = pending[1:] {
		if e = pending[0]; e == nil || seen[e] {
			continue
		}
		seen[e] = true
		if holder, ok := object.As[hostError](object.LoadSlot(e.Value(), hostErrorSlot)); ok {
			errs = append(errs, holder.err)
		}
		if pending = append(pending, e.Cause); !e.SuppressContext {
			pending = append(pending, e.Context)
		}
		if group, ok := object.As[object.Tuple](e.Field(t, "exceptions")); ok && t.Spend(len(group.Items)) == nil {
			for _, member := range group.Items {
				if member, ok := object.As[object.Exception](member); ok && !seen[member] {
					pending = append(pending, member)
				}
			}
		}
	}
	return errs
}
