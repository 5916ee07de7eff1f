package pickle

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/bytestype"
)

// combine runs an instruction whose operands are on the stack, and returns the value that replaces them, if any.
func (u *unpickler) combine(t *thread, code byte) (made value, err error) {
	var operands []value
	switch code {
	case opPop:
		if len(u.marks) > 0 && u.floor == len(u.stack) {
			operands, err = u.marked(t, 0)
		} else {
			operands, err = u.top(t, 1)
		}
	case opDup, opTuple1, opBinPersID, opReadOnlyBuffer:
		operands, err = u.top(t, 1)
	case opTuple2, opAppend, opReduce, opBuild, opNewObj, opStackGlobal:
		operands, err = u.top(t, 2)
	case opTuple3, opSetItem, opNewObjEx:
		operands, err = u.top(t, 3)
	case opPopMark, opTuple, opList, opDict, opFrozenSet, opInst, opObj:
		operands, err = u.marked(t, 0)
	case opAppends, opSetItems, opAddItems:
		operands, err = u.marked(t, 1)
	default:
		if ' ' <= code && code <= '~' && code != '\'' && code != '\\' {
			return object.Nothing, t.Raise(unpicklingError, "invalid load key, '%c'.", code)
		}
		return object.Nothing, t.Raise(unpicklingError, `invalid load key, '\x%02x'.`, code)
	}
	if err != nil {
		return object.Nothing, err
	} else if code == opDup {
		return operands[0], nil
	}
	made, err = u.apply(t, code, operands)
	u.drop(len(operands))
	return made, err
}

func (u *unpickler) apply(t *thread, code byte, operands []value) (value, error) {
	switch code {
	case opTuple1, opTuple2, opTuple3, opTuple:
		return t.Tuple(operands...), nil
	case opList:
		return t.List(operands...), nil
	case opDict:
		d := t.NewDict().Value()
		defer t.Release(t.Hold(d))
		return d, setItems(t, d, operands, "DICT")
	case opFrozenSet:
		return t.Call(object.FrozenSetType.Value(), t.Tuple(operands...))
	case opAppend, opAppends:
		return operands[0], appendItems(t, operands[0], operands[1:])
	case opSetItem, opSetItems:
		return operands[0], setItems(t, operands[0], operands[1:], "SETITEMS")
	case opAddItems:
		return operands[0], addItems(t, operands[0], operands[1:])
	case opBuild:
		return operands[0], setState(t, operands[0], operands[1])
	case opReduce:
		args, ok := object.As[object.Tuple](operands[1])
		if !ok {
			return object.Nothing, t.TypeError("argument list must be a tuple")
		}
		return t.Call(operands[0], args.Items...)
	case opNewObj, opNewObjEx:
		return newObject(t, operands)
	case opStackGlobal:
		if operands[0].Kind() != object.KindStr || operands[1].Kind() != object.KindStr {
			return object.Nothing, t.Raise(unpicklingError, "STACK_GLOBAL requires str")
		}
		return u.find(t, operands[0], operands[1])
	case opInst:
		cls, err := u.readGlobal(t)
		if err != nil {
			return object.Nothing, err
		}
		return oldInstance(t, cls, operands)
	case opObj:
		if len(operands) == 0 {
			return object.Nothing, t.Raise(unpicklingError, "unpickling stack underflow")
		}
		return oldInstance(t, operands[0], operands[1:])
	case opBinPersID:
		return u.persistent(t, operands[0])
	case opReadOnlyBuffer:
		view, err := bytestype.NewView(t, operands[0])
		if err != nil || viewIs(t, view, "readonly") {
			return operands[0], err
		}
		return ops.CallMethod(t, view.Value(), "toreadonly")
	}
	return object.Nothing, nil // the two pops
}

// callOnEach calls a method of target with each item.
func callOnEach(t *thread, target value, method string, items []value) error {
	for _, item := range items {
		if _, err := ops.CallMethod(t, target, method, item); err != nil {
			return err
		}
	}
	return nil
}

func appendItems(t *thread, target value, items []value) error {
	if len(items) == 0 {
		return nil
	} else if target.Kind() == object.KindList {
		l := target.List()
		err := l.Grow(t, len(items))
		if err == nil {
			l.Items = append(l.Items, items...)
		}
		return err
	}
	extend, err := lookup(t, target, "extend")
	if err != nil {
		return err
	} else if extend.IsNothing() {
		return callOnEach(t, target, "append", items)
	}
	_, err = t.Call(extend, t.List(items...))
	return err
}

func setItems(t *thread, target value, items []value, instruction string) error {
	if len(items)%2 != 0 {
		return t.Raise(unpicklingError, "odd number of items for %s", instruction)
	}
	for i := 0; i < len(items); i += 2 {
		if err := ops.SetItem(t, target, items[i], items[i+1]); err != nil {
			return err
		}
	}
	return nil
}

func addItems(t *thread, target value, items []value) error {
	if target.Kind() != object.KindSet {
		return callOnEach(t, target, "add", items)
	}
	for _, item := range items {
		if err := target.Set().Add(t, item); err != nil {
			return err
		}
	}
	return nil
}

// newObject is cls.__new__(cls, *args, **kwargs), given those two or three.
func newObject(t *thread, operands []value) (value, error) {
	instruction, cls := "NEWOBJ", operands[0]
	args, isTuple := object.As[object.Tuple](operands[1])
	keywords, isDict := (*object.Dict)(nil), true
	if len(operands) == 3 {
		instruction = "NEWOBJ_EX"
		keywords, isDict = object.As[object.Dict](operands[2])
	}
	switch {
	case cls.Kind() != object.KindType:
		return object.Nothing, t.Raise(unpicklingError, "%s class argument must be a type, not %s", instruction, cls.TypeName())
	case !isTuple:
		return object.Nothing, t.Raise(unpicklingError, "%s args argument must be a tuple, not %s", instruction, operands[1].TypeName())
	case !isDict:
		return object.Nothing, t.Raise(unpicklingError, "%s kwargs argument must be a dict, not %s", instruction, operands[2].TypeName())
	}
	constructor, err := ops.GetAttr(t, cls, newName)
	if err != nil {
		return object.Nothing, err
	} else if keywords == nil {
		return t.CallWith(constructor, cls, args.Items, nil)
	}
	return ops.CallKeywords(t, constructor, append([]value{cls}, args.Items...), keywords)
}

// oldInstance makes an instance as Python 2 did for a classic class: without __init__, unless it has arguments.
func oldInstance(t *thread, cls value, args []value) (value, error) {
	if len(args) == 0 && cls.Kind() == object.KindType {
		if method, err := lookup(t, cls, "__getinitargs__"); err != nil {
			return object.Nothing, err
		} else if method.IsNothing() {
			return ops.CallMethod(t, cls, "__new__", cls)
		}
	}
	return t.Call(cls, args...)
}

func setState(t *thread, target, state value) error {
	method, err := ops.LookupAttr(t, target, setStateName)
	if err != nil {
		return err
	} else if !method.IsNothing() {
		_, err = t.Call(method, state)
		return err
	}
	slots := object.None
	if pair, ok := object.As[object.Tuple](state); ok && len(pair.Items) == 2 {
		state, slots = pair.Items[0], pair.Items[1]
	}
	if d, ok := object.As[object.Dict](state); ok {
		err = fillDict(t, target, d)
	} else if !state.IsNone() {
		err = t.Raise(unpicklingError, "state is not a dictionary")
	}
	if err != nil || slots.IsNone() {
		return err
	}
	d, ok := object.As[object.Dict](slots)
	if !ok {
		return t.Raise(unpicklingError, "slot state is not a dictionary")
	}
	for key, v := range d.All() {
		name, ok := object.As[object.Str](key)
		if !ok {
			return t.TypeError("attribute name must be string, not '%s'", key.TypeName())
		}
		if err = t.Spend(1); err == nil {
			err = ops.SetAttr(t, target, name, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// fillDict is target.__dict__.update(state). Asking a plain instance for its __dict__ would slow its
// attributes for good, so those are stored directly.
func fillDict(t *thread, target value, state *object.Dict) (err error) {
	cls := target.Type()
	_, isStock := object.As[object.GetSet](cls.Lookup(dictName))
	direct := isStock && target.Kind() == object.KindInstance && ops.HasPlainLookup(cls)
	var dict value
	for key, v := range state.All() {
		if err = t.Spend(1); err != nil {
			return err
		}
		if key.Kind() == object.KindStr {
			if key = t.InternStr(key.Str()).Value(); direct && object.StoreOwn(t, target, key.Str(), v) {
				continue
			}
		}
		if dict.IsNothing() {
			dict, err = ops.GetAttr(t, target, dictName)
		}
		if err == nil {
			err = ops.SetItem(t, dict, key, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
