package lower

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// names hands out identifiers that the program does not use, not even inside a string.
type names struct {
	taken   map[string]bool
	rebound map[string]bool   // what the program may bind, in any scope or by name
	starred bool              // an import * may bind any public name
	helpers map[string]string // each helper and builtin that is used, and its name in the output
	methods map[string]bool   // the methods of Machine that are used
	counts  map[string]int

	env, gen, state, sent string
}

func newNames(tree *syntax.Module) *names {
	n := &names{
		taken: map[string]bool{}, rebound: map[string]bool{}, helpers: map[string]string{},
		methods: map[string]bool{}, counts: map[string]int{},
	}
	env := "env"
	syntax.Inspect(tree, func(node syntax.Node) bool {
		n.note(node)
		if k, ok := node.(*syntax.Keyword); ok && k.Name == "" {
			env = "_closure_env" // data may supply keywords, and must not hit on this one
		}
		return true
	})
	n.env, n.gen, n.state, n.sent = n.fresh(env), n.fresh("gen"), n.fresh("state"), n.fresh("sent")
	return n
}

func (n *names) note(node syntax.Node) {
	use := func(id string, binds bool) {
		n.taken[id] = true
		n.rebound[id] = n.rebound[id] || binds
	}
	switch node := node.(type) {
	case *syntax.Name:
		use(node.ID, node.Ctx != syntax.Load)
	case *syntax.Attribute:
		use(node.Attr, node.Ctx != syntax.Load)
	case *syntax.FunctionDef:
		use(node.Name, true)
	case *syntax.ClassDef:
		use(node.Name, true)
	case *syntax.Arg:
		use(node.Name, true)
	case *syntax.Keyword:
		use(node.Name, true)
	case *syntax.TypeParam:
		use(node.Name, true)
	case *syntax.ExceptHandler:
		use(node.Name, true)
	case *syntax.Alias:
		use(node.Name, false)
		use(node.Bound(), true)
		n.starred = n.starred || node.Name == "*"
	case *syntax.Global:
		for _, id := range node.Names {
			use(id, true)
		}
	case *syntax.MatchCase:
		plan.PatternNames(node.Pattern, func(id string, _ syntax.Pattern) { use(id, true) })
	case *syntax.Constant:
		// A string may be a key of globals(), or code for exec. Prose is neither.
		if text, ok := node.Value.(string); ok && (!strings.Contains(text, " ") || strings.ContainsAny(text, "=:(")) {
			for word := range strings.FieldsFuncSeq(text, isSeparator) {
				use(word, true)
			}
		}
	}
}

func isSeparator(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// fresh returns base, or base with a number, and reserves it.
func (n *names) fresh(base string) string {
	if base = strings.TrimLeft(base, "_"); base == "closure_env" || n.starred || base == "" || unicode.IsDigit(rune(base[0])) {
		base = "_" + base
	}
	id := base
	for n.taken[id] {
		n.counts[base]++
		id = base + "_" + strconv.Itoa(n.counts[base]+1)
	}
	n.taken[id] = true
	return id
}

// helper names something of helpers.py or a builtin, and so has it emitted.
func (n *names) helper(id string) expr {
	if n.helpers[id] == "" {
		if _, defined := helperIndex()[id]; defined || n.rebound[id] || n.starred {
			n.helpers[id] = n.fresh(id)
		} else {
			n.helpers[id] = id
		}
	}
	return name(n.helpers[id])
}

// field is the attribute under which an Env or a State keeps a variable. Special names would mean something there.
func field(variable string) string {
	if strings.HasPrefix(variable, "__") && strings.HasSuffix(variable, "__") {
		return "dunder" + variable
	}
	return variable
}
