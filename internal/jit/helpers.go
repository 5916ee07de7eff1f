package jit

import (
	"strings"
	"unsafe"

	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A helper is Go code that machine code calls with its frames unfinished. So it must not raise, look at the frames,
// measure memory or run Python code. One that would have to gives nothing, and has then had no effect.
const (
	pollHelper = firstHelper + iota
	arithmeticHelper
	sumHelper
	concatHelper
	sameTextHelper
	containsHelper
	getItemHelper
	setItemHelper
	appendHelper
	repeatHelper
	dictHelper
	addHelper
	nextElementHelper
	mathHelper
	rangeHelper
	attributeHelper
	methodHelper
	isInstanceHelper
	refillHelper // plus the number of a pool
)

// help calls a helper, and checks that it gave something.
func (b *builder) help(helper int64, args ...value) value {
	if helper == setItemHelper || helper == appendHelper || helper == addHelper {
		b.beforeEffect()
	}
	at := b.pointer(unsafe.Pointer(&b.machine.args))
	for _, arg := range args {
		b.real(arg.p)
	}
	b.initValues(at, 0, unknowable, args...)
	b.emit(graph.Call, graph.Word).Aux = helper
	v := b.loadValue(b.pointer(unsafe.Pointer(&b.machine.result)), 0, unknowable)
	b.afterEffect = true
	b.check(notEqual(v.p, b.null()))
	b.afterEffect = false
	return v
}

// secondResult returns what else the last helper gave.
func (b *builder) secondResult() value {
	return b.loadValue(b.pointer(unsafe.Pointer(&b.machine.second)), 0, unknowable)
}

// Help runs the helper that machine code has returned for.
func (m *Machine) Help(reason int) {
	t, x, y := m.layout.Thread, m.args[0], m.args[1]
	var v object.Value
	switch reason {
	case pollHelper:
		m.poll()
		return
	case arithmeticHelper:
		v = arithmetic(bytecode.Operator(m.args[2].Int()), x, y)
	case sumHelper:
		if sum := (ops.Sum{Total: x, Lost: y}); sum.Add(t, m.args[2]) == nil { // of two numbers, so it does not poll
			v, m.second = sum.Total, sum.Lost
		}
	case concatHelper:
		if size := len(x.Str().String()) + len(y.Str().String()); m.hasRoom(2*size + 256) {
			v, _ = t.Concat(x.Str(), y.Str())
		}
	case sameTextHelper:
		t.Fuel -= len(x.Str().String()) >> 8
		v = object.Bool(x.Str().String() == y.Str().String())
	case containsHelper:
		v = contains(x, y)
	case getItemHelper:
		v = getItem(x.Dict(), y, m.args[2])
	case setItemHelper:
		v = setItem(t, x.Dict(), y, m.args[2])
	case appendHelper:
		if l := x.List(); m.hasRoom((2*len(l.Items)+8)*object.ValueSize) && l.Append(t, y) == nil {
			v = object.None
		}
	case repeatHelper:
		if count := int(y.Int()); uint(count) <= longestRepeat && m.hasRoom((count+4)*object.ValueSize) {
			l := t.NewList(count)
			for i := range l.Items {
				l.Items[i] = x
			}
			v = l.Value()
		}
	case dictHelper:
		v = t.NewDictSized(int(x.Int())).Value()
	case addHelper:
		v = add(x.Set(), y)
	case nextElementHelper:
		word := uint64(x.Int())
		if item, err := t.NextOfSet(x.Set(), &word); err == nil {
			v, m.second = object.Int64(int64(word)), item
		}
	case mathHelper:
		v = m.callMath()
	case rangeHelper:
		v = t.RangeCursor(x.Int(), y.Int(), m.args[2].Int())
	case attributeHelper:
		if first, second := m.layout.Attribute(x, y.Str()); first.IsNothing() {
			v = second
		}
	case methodHelper:
		m.second, v = m.layout.Attribute(x, y.Str())
	case isInstanceHelper:
		v = m.layout.IsInstance(x, y)
	default:
		m.pools[reason-refillHelper].refill(t)
		return
	}
	m.result = v
}

// longestRepeat is the most items that a helper makes a list of.
const longestRepeat = 1024

func (m *Machine) poll() bool {
	polled := m.layout.Thread.PollQuietly()
	if polled {
		m.layout.Polled()
	}
	return polled
}

func (m *Machine) hasRoom(bytes int) bool {
	t := m.layout.Thread
	return t.HasRoom(bytes) || bytes < 1<<19 && m.poll() && t.HasRoom(bytes)
}

func add(set *object.Set, key object.Value) object.Value {
	hash, ok := object.PlainKeyHash(key)
	if !ok {
		return object.Nothing
	}
	if found, sure := set.HasPlainly(key, hash); found || sure && set.AddPlainly(key, hash) {
		return object.None
	}
	return object.Nothing
}

// callMath calls a function of numbers that takes a bounded time, and whose error leaves no trace.
func (m *Machine) callMath() object.Value {
	args := m.args[:2]
	if args[1].IsNothing() {
		args = args[:1]
	}
	for _, arg := range args {
		if !arg.IsFloat() && !arg.IsInt() {
			return object.Nothing
		}
	}
	if v, err := m.args[2].Builtin().Fn(m.layout.Thread, args, nil); err == nil {
		return v
	}
	return object.Nothing
}

func arithmetic(op bytecode.Operator, x, y object.Value) object.Value {
	if !x.IsFloat() && !y.IsFloat() {
		return ops.SmallArithmetic(op, x, y)
	}
	a, b := asFloat(x), asFloat(y)
	if op != bytecode.Pow {
		return ops.SmallArithmetic(op, object.Float(a), object.Float(b))
	}
	if power := fmath.Pow(a, b); fmath.IsFinite(power) && fmath.IsFinite(a) && fmath.IsFinite(b) {
		return object.Float(power)
	}
	return object.Nothing
}

func asFloat(v object.Value) float64 {
	if v.IsFloat() {
		return v.Float()
	}
	return float64(v.Int())
}

// shortSearch is the most bytes or items that are searched without spending a step.
const shortSearch = 256

func contains(container, item object.Value) object.Value {
	var found, sure bool
	switch kind := container.Kind(); kind {
	case object.KindStr:
		if text := container.Str().String(); item.Kind() == object.KindStr && len(text) <= shortSearch {
			found, sure = strings.Contains(text, item.Str().String()), true
		}
	case object.KindTuple:
		found, sure = tupleHas(container.Tuple().Items, item)
	default:
		if hash, ok := object.PlainKeyHash(item); ok && kind == object.KindDict {
			var at *object.Value
			at, sure = container.Dict().FindPlainly(item, hash)
			found = at != nil
		} else if ok {
			found, sure = container.Set().HasPlainly(item, hash)
		}
	}
	if !sure {
		return object.Nothing
	}
	return object.Bool(found)
}

// tupleHas looks for an int among ints, or for a short str among strs. None may be among either, or be sought.
func tupleHas(items []object.Value, sought object.Value) (found, sure bool) {
	kind := sought.Kind()
	if len(items) > shortSearch || kind != object.KindInt && kind != object.KindNone && (kind != object.KindStr || sought.Str().Len() > shortSearch) {
		return false, false
	}
	for _, item := range items {
		switch other := item.Kind(); {
		case item == sought || other == object.KindStr && kind == other && item.Str().String() == sought.Str().String():
			return true, true
		case other != object.KindInt && other != object.KindStr && other != object.KindNone:
			return false, false
		}
	}
	return false, true
}

func getItem(d *object.Dict, key, absent object.Value) object.Value {
	if hash, ok := object.PlainKeyHash(key); ok {
		if at, sure := d.FindPlainly(key, hash); sure && at != nil {
			return *at
		} else if sure {
			return absent
		}
	}
	return object.Nothing
}

func setItem(t *object.Thread, d *object.Dict, key, v object.Value) object.Value {
	if hash, ok := object.PlainKeyHash(key); ok {
		if at, sure := d.FindPlainly(key, hash); sure && at != nil {
			*at = v
			return object.None
		} else if sure && d.AddPlainly(t, key, hash, v) {
			return object.None
		}
	}
	return object.Nothing
}

// pool has blank objects of one form, each an allocation of its own. Machine code takes them from the last.
// It leaves the pointers, which would need a barrier to remove.
type pool struct {
	left   int64 // in bytes
	blanks [32]unsafe.Pointer
	form   object.Form
	batch  int
}

const poolLeft, poolBlanks = int64(unsafe.Offsetof(pool{}.left)), int64(unsafe.Offsetof(pool{}.blanks))

func (p *pool) refill(t *object.Thread) {
	p.batch = min(2*p.batch+2, len(p.blanks))
	t.Blanks(p.form, p.blanks[:p.batch])
	p.left = 8 * int64(p.batch)
}

func (m *Machine) poolOf(form object.Form) (*pool, int) {
	for i, p := range m.pools {
		if p.form == form {
			return p, i
		}
	}
	m.pools = append(m.pools, &pool{form: form})
	return m.pools[len(m.pools)-1], len(m.pools) - 1
}
