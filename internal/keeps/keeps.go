// Package keeps says what builtins do with an iterator that they are given. The VM follows ownership by it,
// and explain tells the same story from the source.
//
// Leaving a builtin out is always safe: it makes clean-up wait for a collection.
package keeps

// A Use is what a builtin does with an argument.
type Use uint8

// The uses.
const (
	MayBeKept Use = iota
	Consumed      // it has no reference once it returns
	Wrapped       // only its result has one
)

// iterables says which positional arguments a builtin only iterates over, counting self.
type iterables struct {
	first int
	rest  bool // and all after the first
	how   Use
}

// iterating returns how the named builtin takes iterables.
func iterating(name string) iterables {
	switch name {
	case "next", "any", "all", "sum", "min", "max", "sorted", "list", "tuple", "set", "frozenset", "dict",
		"bytes", "bytearray", "deque", "fsum", "prod":
		return iterables{how: Consumed}
	case "str.join", "bytes.join", "list.extend", "deque.extend", "set.update", "dict.update", "reduce":
		return iterables{first: 1, how: Consumed}
	case "iter", "anext", "aiter", "enumerate", "islice", "accumulate", "batched", "pairwise", "cycle":
		return iterables{how: Wrapped}
	case "filter", "filterfalse", "takewhile", "dropwhile", "starmap", "chain.from_iterable":
		return iterables{first: 1, how: Wrapped}
	case "map":
		return iterables{first: 1, rest: true, how: Wrapped}
	case "zip", "zip_longest", "chain", "compress":
		return iterables{rest: true, how: Wrapped}
	}
	return iterables{}
}

// Argument returns what the builtin with a name such as "islice" or "str.join" does with the iterator at an
// index among count positional arguments, which include self.
func Argument(name string, index, count int) Use {
	if (name == "min" || name == "max" || name == "iter") && count > 1 {
		return MayBeKept
	}
	if use := iterating(name); index == use.first || index > use.first && use.rest {
		return use.how
	}
	return MayBeKept
}

// MakesAwaitable reports whether that method of a coroutine or async generator has its receiver Wrapped.
func MakesAwaitable(method string) bool {
	return method == "__await__" || method == "__anext__" || method == "asend" || method == "athrow" || method == "aclose"
}
