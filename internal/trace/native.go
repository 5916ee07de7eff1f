package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

// This file describes the types that are written in Go. One that it does not name shows what it keeps alive.

// nativeName is that of the type whose Go struct v has.
func nativeName(v object.Value) string {
	layout := v.Type().Layout
	if layout.Module == "builtins" {
		return layout.Name
	}
	return layout.Module + "." + layout.Name
}

// nativeValue writes an immutable native object in place. For any other it returns "".
func (p peeker) nativeValue(v object.Value) string {
	if v.Kind() != object.KindOther || v.Type().Flags&object.Heap != 0 {
		return ""
	}
	return p.nativeText(v)
}

// nativeText is nativeValue for an instance of a subclass too.
func (p peeker) nativeText(v object.Value) string {
	const largest = 1 << 10 // bytes, of a Decimal
	switch nativeName(v) {
	case "decimal.Decimal":
		if object.OwnSize(v) > largest {
			return "Decimal(…)"
		}
		calc := decnum.Calc{Meter: meter.None{}} // its __repr__ would look for a context
		return "Decimal('" + string(calc.Append(nil, fieldsOf[decnum.Decimal](v)[0], 'E', false)) + "')"
	case "datetime.datetime", "datetime.time":
		if zone := p.peek(v, "tzinfo"); !zone.IsNone() {
			return "" // the zone may be the script's own, and it makes for a long line
		}
	case "complex", "datetime.date", "datetime.timedelta", "datetime.timezone", "re.Pattern":
	default:
		return ""
	}
	return strings.ReplaceAll(p.peekText(v, "__repr__"), "datetime.", "")
}

// peeked has the members that show the state of each type. They only read, and return a stored object or one that is written in place.
var peeked = map[string][]string{
	"collections.deque":       {"maxlen"},
	"collections.defaultdict": {"default_factory"},
	"datetime.datetime":       {"year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo"},
	"datetime.time":           {"hour", "minute", "second", "microsecond", "tzinfo"},
	"decimal.Context":         {"prec", "rounding"},
	"functools.partial":       {"func", "args", "keywords"},
	"property":                {"fget", "fset", "fdel"},
	"classmethod":             {"__func__"},
	"staticmethod":            {"__func__"},
	"super":                   {"__thisclass__", "__self__"},
	"re.Match":                {"group", "span", "re"},
	"struct.Struct":           {"format"},
	"code":                    {"co_name", "co_firstlineno"},
	"traceback":               {"tb_lineno"},
	"_csv.Dialect":            {"delimiter", "quotechar"},
	"_csv.reader":             {"line_num"},
	"_hashlib.HASH":           {"name"},
	"_io.StringIO":            {"getvalue", "tell", "closed"},
	"_io.BytesIO":             {"getvalue", "tell", "closed"},
	"_io.FileIO":              {"name", "mode", "closed"},
	"_thread.lock":            {"locked"},
	"_thread.RLock":           {"locked"},
}

// addPeeked adds the members that peeked lists for v, and reports whether it lists any.
func (s *survey) addPeeked(k *sketch, v object.Value) bool {
	const largest = 1 << 16 // bytes, of a stream whose contents would be copied
	members := peeked[nativeName(v)]
	for _, name := range members {
		if name == "getvalue" && object.OwnSize(v) > largest {
			continue
		}
		if member := s.names.peek(v, name); !member.Absent() {
			if _, isMethod := object.As[object.Builtin](v.Type().Layout.Lookup(object.SharedStr(name))); isMethod {
				name += "()"
			}
			k.add(variable{name: name, value: member})
		}
	}
	return members != nil
}

func (s *survey) fillNative(k *sketch, v object.Value) {
	if text := s.names.nativeText(v); text != "" {
		k.add(variable{text: text})
		return
	}
	switch name := nativeName(v); name {
	case "bytearray":
		if data, _ := v.PeekBytes(); len(data) <= maxText && len(ustr.QuoteBytes(data)) <= maxText {
			k.State = count(len(data), "byte")
			k.add(variable{text: ustr.QuoteBytes(data)})
			return
		}
		s.addIndexed(k, v)
	case "collections.deque", "_array.Packed", "memoryview":
		s.addIndexed(k, v)
		s.addPeeked(k, v)
	case "_io.TextIOWrapper", "_io.BufferedReader", "_io.BufferedWriter", "_io.BufferedRandom":
		s.fillFile(k, v)
	case "dict_keys", "dict_values", "dict_items", "mappingproxy":
		k.add(variable{name: "(view of)", value: referents(v, 1)[0]})
	case "weakref.ReferenceType", "weakref.ProxyType", "weakref.CallableProxyType":
		if target := v.Native().(interface{ Get() object.Value }).Get(); target.IsNothing() {
			k.State = "dead"
		} else {
			k.add(variable{name: "(refers to)", value: target, mark: "weak"})
		}
	case cacheName:
		s.fillCache(k, v)
	case "longrange_iterator":
		s.addHeld(k, v, "(next)", "(step)", "(left)")
	case "itertools.count":
		s.addHeld(k, v, "(next)", "(step)")
	case "enumerate":
		s.addHeld(k, v, "(next count)")
	case "map", "filter":
		s.addHeld(k, v, "(function)")
	case "frame": // its members would refresh it
		frame, _ := object.As[object.Frame](v)
		k.add(variable{name: "(of)", text: frame.Code.Name})
	case "types.SimpleNamespace": // it has only its attributes
	default:
		if !s.addPeeked(k, v) && !s.addPosition(k, v) {
			s.addHeld(k, v)
		}
	}
}

func (s *survey) addIndexed(k *sketch, v object.Value) {
	size, ok := s.names.peekInt(v, "__len__")
	if !ok {
		return
	}
	for i := range s.allowItems(k, size, 4*entryCost) {
		item := s.names.peek(v, "__getitem__", object.Int(i))
		if item.IsNothing() {
			k.items, k.unread = nil, 0
			return
		}
		k.items = append(k.items, item)
	}
}

// fillFile describes a stream by the one at the bottom of its layers.
func (s *survey) fillFile(k *sketch, v object.Value) {
	for _, layer := range []string{"buffer", "raw"} {
		if inner := s.names.peek(v, layer); !inner.Absent() {
			v = inner
		}
	}
	if nativeName(v) == "_io.FileIO" {
		s.addPeeked(k, v)
		k.variables = slices.DeleteFunc(k.variables, func(v variable) bool { return v.name == "mode" }) // that of the layer
	} else if v != k.value {
		k.add(variable{name: overName, value: v})
	} else {
		k.State = "detached"
	}
}

const cacheName = "functools._lru_cache_wrapper"

// fillCache shows the function of an lru_cache, and the result for each key. A cache with a bound keeps
// a result in a link of its list, after the key.
func (s *survey) fillCache(k *sketch, v object.Value) {
	s.addContents(k, fieldsOf[*object.Dict](v)[0].Value())
	for i, item := range k.items {
		if nativeName(item) == "functools._lru_list_elem" {
			k.items[i] = referents(item, 2)[1]
		}
	}
	k.add(variable{name: "(function)", value: referents(v, 1)[0]})
}

const overName = "(over)"

// addPosition adds what the iterator of a builtin collection goes over, and how far it is. It reports whether v is one.
func (s *survey) addPosition(k *sketch, v object.Value) bool {
	name := nativeName(v)
	if !strings.HasSuffix(name, "iterator") && name != "reversed" || name == "callable_iterator" {
		return false
	}
	left, isCounted := 0, false
	if name != "iterator" && name != "reversed" { // those would ask the script's own __len__
		left, isCounted = s.names.peekInt(v, "__length_hint__")
	}
	over := variable{name: overName}
	if held := referents(v, 1); len(held) > 0 {
		over.value = held[0]
	}
	if isCounted {
		k.State = fmt.Sprint(left, " left")
	}
	// The __reduce__ of these is (iter, (sequence,), position); that of others drains a copy.
	if !strings.Contains(name, "dict_") && name != "set_iterator" && !strings.Contains(name, "deque") {
		if parts, ok := object.As[object.Tuple](s.names.peek(v, "__reduce__")); ok && len(parts.Items) == 3 {
			if position := parts.Items[2]; position.IsInt() {
				over.mark = at(int(position.Int()))
			} else if left > 0 { // what is left of a range
				over = variable{name: "(left)", value: parts.Items[1].Tuple().Items[0]}
			}
		}
	}
	if over.value.IsNothing() {
		k.State = "exhausted"
	} else {
		k.add(over)
	}
	return true
}

// addHeld adds the iterables that v goes over, and then whatever else it keeps alive, under the names given.
func (s *survey) addHeld(k *sketch, v object.Value, names ...string) {
	held := referents(v, leastAllowed)
	for _, c := range fieldsOf[sequence.Cursor](v) { // an adapter makes no iterator object for a sequence
		i := slices.Index(held, c.From)
		if i < 0 {
			continue
		}
		held = slices.Delete(held, i, i+1)
		over := variable{name: overName, value: c.From}
		if c == sequence.Ended() {
			over = variable{name: overName, text: "nothing more"}
		} else if kind := c.From.Kind(); kind >= object.KindStr && kind <= object.KindRange {
			over.mark = at(c.At)
		}
		k.add(over)
	}
	for i, referent := range held {
		if i < len(names) {
			k.add(variable{name: names[i], value: referent})
		} else if !referent.IsNone() {
			k.add(variable{name: "(holds)", value: referent})
		}
	}
}
