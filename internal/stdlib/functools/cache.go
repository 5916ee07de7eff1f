package functools

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// cache is the function that lru_cache returns.
type cache struct {
	object.Header
	fn, info     Value
	maxSize      int // negative for no bound
	typed        bool
	hits, misses int
	// results maps a key to its result or, if there is a bound, to its use.
	results *object.Dict
	// uses is the hub of a ring whose next is the least recently used.
	uses *use
	// probe stands for the arguments of a call while they are looked up, so that a hit allocates nothing.
	probe *object.Tuple `copy:"zero"`
}

type use struct {
	object.Header
	key, result Value
	hash        int64
	prev, next  *use
}

var (
	cacheType = object.Declare[cache]("functools._lru_cache_wrapper", object.ObjectType, object.HasDict)
	useType   = object.Declare[use]("functools._lru_list_elem", object.ObjectType, 0)
	// keywordMark parts positional from keyword arguments in a key. No script can get hold of it.
	keywordMark = object.NewShared[use](useType).Value()
)

func (c *cache) Trace(w *object.Walker) {
	w.Add(c.fn, c.info, c.results.Value(), object.ValueOf(c.uses))
}

func (u *use) Trace(w *object.Walker) { w.Add(u.key, u.result, object.ValueOf(u.next)) }

// unlink leaves u as a ring of its own.
func (u *use) unlink() {
	u.prev.next, u.next.prev = u.next, u.prev
	u.prev, u.next = u, u
}

func (c *cache) touch(u *use) {
	if last := c.uses.prev; last != u {
		u.unlink()
		u.prev, u.next, last.next, c.uses.prev = last, c.uses, u, u
	}
}

func newUse(t *Thread, key, result Value) *use {
	u := object.New[use](t, useType)
	u.key, u.result, u.prev, u.next = key, result, u, u
	return u
}

func (*cache) Members() []object.Member {
	return append(wrapperMembers(),
		def.Func5("__new__(cls, user_function, maxsize, typed, cache_info_type)", newCache),
		def.Raw("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			c, _ := object.As[cache](args[0])
			return c.Call(t, args[1:], kw)
		}),
		def.Func1("cache_info(self, /)", func(t *Thread, c *cache) (Value, error) {
			maxSize := object.None
			if c.maxSize >= 0 {
				maxSize = object.Int(c.maxSize)
			}
			return t.Call(c.info, object.Int(c.hits), object.Int(c.misses), maxSize, object.Int(c.results.Len()))
		}),
		def.Proc1("cache_clear(self, /)", func(t *Thread, c *cache) error {
			c.results.Clear(t)
			c.uses, c.hits, c.misses = newUse(t, nothing, nothing), 0, 0
			return nil
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, self Value) (Value, error) { return ops.GetAttr(t, self, t.Intern("__qualname__")) }),
		def.Func1("__copy__(self, /)", func(_ *Thread, self Value) (Value, error) { return self, nil }),
		def.Func2("__deepcopy__(self, memo, /)", func(_ *Thread, self, _ Value) (Value, error) { return self, nil }),
	)
}

func newCache(t *Thread, cls *object.Type, fn, maxSize Value, typed bool, info Value) (c *cache, err error) {
	if !ops.IsCallable(fn) {
		return nil, t.TypeError("the first argument must be callable")
	}
	c = object.New[cache](t, cls)
	c.fn, c.info, c.maxSize, c.typed, c.results, c.uses = fn, info, -1, typed, t.NewDict(), newUse(t, nothing, nothing)
	if !maxSize.IsNone() {
		c.maxSize, err = ops.Int(t, maxSize)
		c.maxSize = max(c.maxSize, 0)
	}
	return c, err
}

// lookUpCall is lookUp for a call's arguments. Its key has those, then the names of the keywords, then the types.
func (c *cache) lookUpCall(t *Thread, args []Value, kw []*object.Str) (found, key Value, hash int64, err error) {
	size := len(args)
	if len(kw) > 0 {
		size += 1 + len(kw)
	}
	if c.typed {
		size += len(args)
	}
	if size == len(args) {
		return c.lookUp(t, args)
	}
	all, mark := t.PushArgs(size)
	parts := append(all[:0], args...)
	if len(kw) > 0 {
		parts = append(parts, keywordMark)
	}
	for _, name := range kw {
		parts = append(parts, name.Value())
	}
	for i := 0; c.typed && i < len(args); i++ {
		parts = append(parts, args[i].Type().Value())
	}
	found, key, hash, err = c.lookUp(t, parts)
	t.PopArgs(all, mark)
	return found, key, hash, err
}

// lookUp returns what results has for a call or, failing that, the call's key.
func (c *cache) lookUp(t *Thread, parts []Value) (found, key Value, hash int64, err error) {
	if len(parts) == 1 && (parts[0].IsInt() || parts[0].Kind() == object.KindStr) {
		if hash, err = t.Hash(parts[0]); err == nil {
			found, err = c.results.GetHashed(t, parts[0], hash)
		}
		return found, parts[0], hash, err
	}
	if hash, err = t.HashItems(parts); err != nil {
		return nothing, nothing, 0, err
	}
	probe := c.probe
	if c.probe = nil; probe == nil {
		probe = object.New[object.Tuple](t, object.TupleType)
	}
	probe.Items = parts
	found, err = c.results.GetHashed(t, probe.Value(), hash)
	if probe.Items, c.probe = nil, probe; found.IsNothing() {
		key = t.Tuple(parts...)
	}
	return found, key, hash, err
}

// Call implements ops.Callable.
func (c *cache) Call(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	if c.maxSize == 0 {
		c.misses++
		return t.CallWith(c.fn, nothing, args, kw)
	}
	found, key, hash, err := c.lookUpCall(t, args, kw)
	if err != nil {
		return nothing, err
	}
	if !found.IsNothing() {
		if c.hits++; c.maxSize < 0 {
			return found, nil
		}
		u, _ := object.As[use](found)
		c.touch(u)
		return u.result, nil
	}
	c.misses++
	result, err := t.CallWith(c.fn, nothing, args, kw)
	switch {
	case err != nil:
		return nothing, err
	case c.maxSize < 0:
		return result, c.results.SetHashed(t, key, hash, result)
	}
	return result, c.remember(t, key, hash, result)
}

func (c *cache) remember(t *Thread, key Value, hash int64, result Value) error {
	if found, err := c.results.GetHashed(t, key, hash); err != nil || !found.IsNothing() {
		return err // the call has made the same call
	}
	if oldest := c.uses.next; c.results.Len() >= c.maxSize && oldest != c.uses {
		oldest.unlink()
		if _, err := c.results.DeleteHashed(t, oldest.key, oldest.hash); err != nil {
			return err
		}
	}
	u := newUse(t, key, result)
	u.hash = hash
	c.touch(u)
	return c.results.SetHashed(t, key, hash, u.Value())
}
