package trace

import (
	"context"
	"errors"
	"math"
	"reflect"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// A peeker asks native objects about themselves, through members of their own type that only read.
//
// It does so on a Thread of its own, so the script is charged nothing and none of its state changes. That Thread
// has no limit that would make it measure memory, and can neither call Python code nor import any.
type peeker struct{ t *object.Thread }

func newPeeker(script *vm.VM) peeker {
	t := &vm.New().Thread
	t.Engine, t.Importer, t.Host = refusingEngine{t.Engine}, refusingEngine{}, new(object.Host)
	t.Builtins, t.Modules = script.Builtins, t.NewDict()
	t.Limits = object.Limits{Memory: math.MaxInt64 / 4, Steps: math.MaxInt64 / 4}
	t.Begin(context.Background())
	return peeker{t}
}

type refusingEngine struct{ object.Engine }

var errRefused = errors.New("tracing runs no Python code")

func (refusingEngine) Call(object.Value, []object.Value, []*object.Str) (object.Value, error) {
	return object.Nothing, errRefused
}

func (refusingEngine) Call1(_, _ object.Value) (object.Value, error) {
	return object.Nothing, errRefused
}

func (refusingEngine) Call2(_, _, _ object.Value) (object.Value, error) {
	return object.Nothing, errRefused
}

func (refusingEngine) Import(*object.Thread, string) (object.Value, error) {
	return object.Nothing, errRefused
}

// peek returns an attribute of v's native type, or what a method of it returns. If it has none, or that fails, the result is nothing.
func (p peeker) peek(v object.Value, name string, args ...object.Value) object.Value {
	member := v.Type().Layout.Lookup(object.SharedStr(name))
	var result object.Value
	var err error
	if getter, ok := object.As[object.GetSet](member); ok {
		result, err = getter.Get(p.t, v)
	} else if method, ok := object.As[object.Builtin](member); ok {
		result, err = method.Fn(p.t, append([]object.Value{v}, args...), nil)
	}
	if err != nil {
		return object.Nothing
	}
	return result
}

// peekInt is peek for a small int.
func (p peeker) peekInt(v object.Value, name string) (int, bool) {
	n := p.peek(v, name)
	if n.IsNothing() || !n.IsInt() {
		return 0, false
	}
	return int(n.Int()), true
}

// peekText is peek for a str. It returns "" if there is none.
func (p peeker) peekText(v object.Value, name string) string {
	text, _ := p.peek(v, name).OrNone().AsString()
	return text
}

// referents returns the first values that v's native part keeps alive.
func referents(v object.Value, most int) (held []object.Value) {
	const maxSearched = 1024
	searched := 0
	object.EachReferent(v, func(referent object.Value) bool {
		if searched++; !referent.IsNothing() {
			held = append(held, referent)
		}
		return searched < maxSearched && len(held) < most
	})
	return held
}

// fieldsOf returns what the Go struct of v has in fields of the types T and []T. It is for state that no member
// tells, and so spares the library methods that only a trace would call.
func fieldsOf[T any](v object.Value) (found []T) {
	var search func(reflect.Value)
	search = func(fields reflect.Value) {
		for i := range fields.NumField() {
			field := fields.Field(i)
			switch p := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface().(type) {
			case *T:
				found = append(found, *p)
			case *[]T:
				found = append(found, (*p)[:min(len(*p), leastAllowed)]...)
			default:
				if fields.Type().Field(i).Anonymous && field.Kind() == reflect.Struct {
					search(field)
				}
			}
		}
	}
	if native := v.Native(); native != nil {
		search(reflect.ValueOf(native).Elem())
	}
	return found
}
