package trace

import (
	"cmp"
	"fmt"
	"net/netip"
	"strings"

	"github.com/coil/coil/internal/object"
)

// This file describes the library's classes that are written in Python and keep their state in private attributes.

// libraryClass returns the nearest of cls and its ancestors that this file knows, or "".
func (n *names) libraryClass(cls *object.Type) string {
	known, ok := n.libraryClasses[cls]
	for i := 0; !ok && known == "" && i < len(cls.MRO); i++ {
		if c := cls.MRO[i]; c.Flags&object.Heap != 0 {
			module, _ := entry(c.Dict(), "__module__").OrNone().AsString()
			module, _, _ = strings.Cut(strings.TrimPrefix(module, "_"), ".")
			switch name := module + "." + c.Name; name {
			case "enum.Enum", "fractions.Fraction", "pathlib.PurePath", "uuid.UUID", "zoneinfo.ZoneInfo", "ipaddress.IPv4Address", "ipaddress.IPv6Address",
				"asyncio.Future", "asyncio.Queue", "asyncio.TaskGroup", "concurrent.Future", "threading.Thread", "queue.Queue", "queue.SimpleQueue":
				known = name
			}
		}
	}
	n.libraryClasses[cls] = known
	return known
}

// attribute returns one of v's own attributes or slots, or nothing.
func attribute(v object.Value, name string) (found object.Value) {
	object.EachOwn(v, true, func(key, attr object.Value) {
		if own, _ := key.AsString(); own == name {
			found = attr
		}
	})
	return found
}

// libraryValue writes an immutable object of the library in place. For any other, or one half made, it returns "".
func (n *names) libraryValue(v object.Value, depth int) string {
	cls := v.Type()
	if cls.Flags&object.Heap == 0 {
		return ""
	}
	known := n.libraryClass(cls)
	if known == "enum.Enum" {
		if name, ok := attribute(v, "_name_").OrNone().AsString(); ok {
			return cls.Name + "." + prefix(name)
		}
	}
	if isScriptClass(cls) {
		return ""
	}
	switch known {
	case "fractions.Fraction":
		if bottom := attribute(v, "_denominator"); !bottom.IsNothing() {
			return n.call(cls.Name, max(depth, 1), attribute(v, "_numerator"), bottom)
		}
	case "pathlib.PurePath", "zoneinfo.ZoneInfo":
		if text := cmp.Or(attribute(v, "_text"), attribute(v, "_key")); !text.IsNothing() {
			return n.call(cls.Name, max(depth, 1), text)
		}
	case "uuid.UUID":
		if b := bigEndian(attribute(v, "int"), 16); b != nil {
			return fmt.Sprintf("UUID('%x-%x-%x-%x-%x')", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
		}
	case "ipaddress.IPv4Address", "ipaddress.IPv6Address":
		size := map[string]int{"IPv4Address": 4, "IPv6Address": 16}[cls.Name] // an interface has more to it
		if address, ok := netip.AddrFromSlice(bigEndian(attribute(v, "_ip"), size)); ok && attribute(v, "_scope_id").Absent() {
			return fmt.Sprintf("%s('%s')", cls.Name, address)
		}
	}
	return ""
}

// bigEndian returns the bytes of v, or nil unless it is an int that fits in so many.
func bigEndian(v object.Value, size int) []byte {
	if n, ok := v.OrNone().AsBig(); ok && n.Sign() >= 0 && n.BitLen() <= 8*size {
		return n.FillBytes(make([]byte, size))
	}
	return nil
}

// fillLibrary describes an object of a class that it knows, and reports whether that is all there is to show.
func (s *survey) fillLibrary(k *sketch, v object.Value) bool {
	add := func(name, private string) {
		if attr := attribute(v, private); !attr.Absent() {
			k.add(variable{name: name, value: attr})
		}
	}
	is := func(private string) bool { return attribute(v, private) == object.True }
	switch s.names.libraryClass(v.Type()) {
	case "asyncio.Future":
		switch k.State = "pending"; {
		case is("_cancelled"):
			k.State = "cancelled"
		case is("_done"):
			k.State = "done"
			add("result", "_value")
			add("exception", "_error")
		default:
			add("coroutine", "_coro")
			if children, ok := object.As[object.List](attribute(v, "_children")); ok {
				k.items = children.Items[:s.allow(len(children.Items), 1)]
				k.unread = len(children.Items) - len(k.items)
			}
		}
	case "concurrent.Future":
		state, _ := attribute(v, "_state").OrNone().AsString()
		k.State = strings.ToLower(clip(state))
		add("result", "_result")
		add("exception", "_exception")
	case "threading.Thread":
		add("name", "_name")
		add("target", "_target")
		if handle := attribute(v, "_os_thread_handle"); !handle.IsNothing() && nativeName(handle) == "_thread._ThreadHandle" {
			if k.State = "started"; s.names.peek(handle, "is_done") == object.True {
				k.State = "finished"
			} else if s.names.peek(handle, "ident").Absent() {
				k.State = "not started"
			}
		}
	case "queue.Queue", "queue.SimpleQueue", "asyncio.Queue":
		if items := cmp.Or(attribute(v, "queue"), attribute(v, "_queue"), attribute(v, "_items")); !items.IsNothing() && isCollection(items) {
			s.addContents(k, items)
		}
		if size := cmp.Or(attribute(v, "maxsize"), attribute(v, "_maxsize")); size.IsInt() && size.Int() > 0 {
			k.add(variable{name: "maxsize", value: size})
		}
	case "asyncio.TaskGroup":
		if members, ok := object.As[object.Dict](attribute(v, "_members")); ok {
			s.addContents(k, members.Value())
			k.items, k.keys, k.unordered, k.State = k.keys, nil, true, count(members.Len(), "task")
		}
	default:
		return false
	}
	if isScriptClass(v.Type()) { // a subclass has the library's private attributes among its own
		object.EachOwn(v, true, func(key, attr object.Value) {
			if name, _ := key.AsString(); !strings.HasPrefix(name, "_") && !k.has(name) {
				k.add(variable{name: name, value: attr})
			}
		})
	}
	return true
}
