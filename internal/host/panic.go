package host

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// A Panic is a panic that was recovered, in the host's code or, if that has no name, in coil.
type Panic struct {
	Function string
	Value    any
	Stack    []byte
}

func (p *Panic) Error() string {
	if p.Function == "" {
		return fmt.Sprintf("internal error in coil: %v", p.Value)
	}
	return fmt.Sprintf("panic in host function %s: %v", p.Function, p.Value)
}

// ErrGoexit is the Value of the Panic for code that ended its goroutine, as t.Fatal does.
var ErrGoexit = errors.New("runtime.Goexit was called")

// Recovered describes the result of recover() in a function that did not return. A Panic that is
// already on its way keeps its name.
func Recovered(function string, value any) *Panic {
	switch value := value.(type) {
	case *Panic:
		return value
	case nil:
		return &Panic{function, ErrGoexit, debug.Stack()}
	}
	return &Panic{function, value, debug.Stack()}
}

// Blame, when deferred, puts a name to a panic in the host's code, and lets it go on.
func Blame(function string) {
	if value := recover(); value != nil {
		panic(Recovered(function, value))
	}
}

// Catch calls work, and returns its panic or nil.
func Catch(function string, work func()) (fault *Panic) {
	defer func() {
		if value := recover(); value != nil {
			fault = Recovered(function, value)
		}
	}()
	work()
	return nil
}

// Spawn calls work on a new goroutine, and then done however work ended: with nil if it returned.
func Spawn(function string, work func(), done func(*Panic)) {
	go func() {
		returned := false
		defer func() {
			if returned {
				done(nil)
			} else {
				done(Recovered(function, recover()))
			}
		}()
		work()
		returned = true
	}()
}
