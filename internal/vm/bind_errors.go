package vm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/spell"
	"github.com/coil/coil/internal/object"
)

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

func (vm *VM) missingArguments(fn *object.Function, kind string, params []Value, names []string) error {
	var missing []string
	for i, v := range params {
		if v.IsNothing() {
			missing = append(missing, "'"+names[i]+"'")
		}
	}
	n, list := len(missing), strings.Join(missing, " and ")
	if n > 2 {
		list = strings.Join(missing[:n-1], ", ") + ", and " + missing[n-1]
	}
	return vm.TypeError("%s() missing %d required %s argument%s: %s", fn.Qualname(), n, kind, plural(n), list)
}

func (vm *VM) tooManyArguments(fn *object.Function, given int, keywordOnly []Value) error {
	most := fn.Proto.Code.Positional
	takes := fmt.Sprintf("%d positional argument%s", most, plural(most))
	if optional := len(fn.Defaults()); optional > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", most-optional, most)
	}
	got, named := fmt.Sprint(given, " were"), 0
	for _, v := range keywordOnly {
		if !v.IsNothing() {
			named++
		}
	}
	if named > 0 {
		got = fmt.Sprintf("%d positional argument%s (and %d keyword-only argument%s) were", given, plural(given), named, plural(named))
	} else if given == 1 {
		got = "1 was"
	}
	return vm.TypeError("%s() takes %s but %s given", fn.Qualname(), takes, got)
}

func (vm *VM) unexpectedKeyword(fn *object.Function, name *object.Str, kw []*object.Str) error {
	code := fn.Proto.Code
	var misplaced []string
	for _, param := range code.Params[:code.PosOnly] {
		if err := vm.Spend(len(kw) >> 2); err != nil {
			return err
		}
		if slices.ContainsFunc(kw, func(name *object.Str) bool { return name.String() == param }) {
			misplaced = append(misplaced, param)
		}
	}
	if len(misplaced) > 0 {
		return vm.TypeError("%s() got some positional-only arguments passed as keyword arguments: '%s'", fn.Qualname(), strings.Join(misplaced, ", "))
	}
	hint := ""
	if near := spell.Nearest(name.String(), code.Params[code.PosOnly:code.Positional+code.KeywordOnly]); near != "" {
		hint = ". Did you mean '" + near + "'?"
	}
	return vm.TypeError("%s() got an unexpected keyword argument '%s'%s", fn.Qualname(), name, hint)
}
