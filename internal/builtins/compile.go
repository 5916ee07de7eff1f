package builtins

import (
	"errors"
	"slices"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/syntax"
	"github.com/coil/coil/internal/types/syntaxtree"
)

// The flags of compile().
const (
	flagOnlyAST           = 0x400
	flagTypeComments      = 0x1000
	flagTopLevelAwait     = 0x2000
	flagIncompleteInput   = 0x4000
	flagOptimizedAST      = 0x8000
	flagFutureAnnotations = 0x1000000
	// flagsIgnored are the other __future__ features, and options that change no behaviour here.
	flagsIgnored = 0xfe0000 | 0x10 | 0x200

	flagsKnown = flagOnlyAST | flagTypeComments | flagTopLevelAwait | flagIncompleteInput | flagOptimizedAST | flagFutureAnnotations | flagsIgnored
)

// A compilation is one call of compile().
type compilation struct {
	filename        string
	mode            syntax.Mode
	flags, optimize int
	workspace       *object.Workspace
}

func (c *compilation) has(flag int) bool { return c.flags&flag != 0 }

const notSource = "compile() arg 1 must be a string, bytes or AST object"

func compileBuiltin(t *Thread, source, filename Value, mode string, flags int, dontInherit bool, optimize int) (Value, error) {
	name, err := pathText(t, filename)
	if err != nil {
		return nothing, err
	}
	if !dontInherit && callerDefersAnnotations(t) {
		flags |= flagFutureAnnotations
	}
	at := slices.Index([]string{syntax.Exec: "exec", syntax.Eval: "eval", syntax.Single: "single"}, mode)
	c := compilation{filename: name, mode: syntax.Mode(at), flags: flags, optimize: optimize}
	switch {
	case c.has(^flagsKnown):
		return nothing, t.ValueError("compile(): unrecognised flags")
	case optimize < -1 || optimize > 2:
		return nothing, t.ValueError("compile(): invalid optimize value")
	case mode == "func_type" && !c.has(flagOnlyAST):
		return nothing, t.ValueError("compile() mode 'func_type' requires flag PyCF_ONLY_AST")
	case mode == "func_type":
		text, err := sourceText(t, source, name, notSource)
		if err != nil {
			return nothing, err
		}
		return ops.CallImported(t, "ast._comments", "parse_signature", t.Substr(text), t.Str(name))
	case at < 0 && c.has(flagOnlyAST):
		return nothing, t.ValueError("compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
	case at < 0:
		return nothing, t.ValueError("compile() mode must be 'exec', 'eval' or 'single'")
	}
	c.workspace = t.Workspace()
	defer c.workspace.Close()
	tree, err := syntaxtree.FromPython(t, source, c.mode, c.workspace)
	switch {
	case err != nil:
	case tree == nil && optimize <= 0 && !c.has(flagOnlyAST|flagIncompleteInput):
		return c.fromText(t, source)
	case tree == nil:
		tree, err = c.parse(t, source)
	case c.has(flagOnlyAST) && !c.has(flagOptimizedAST):
		return source, nil
	case !c.has(flagOnlyAST):
		tree.Filename = name
		tree.Source, err = fileSource(t, name)
	}
	if err != nil {
		return nothing, err
	} else if c.has(flagOnlyAST) {
		return c.toPython(t, tree)
	}
	syntax.Strip(tree, optimize)
	code, err := compile.Tree(tree, compile.Options{
		NoOpt:             t.Host.NoOpt,
		TopLevelAwait:     c.has(flagTopLevelAwait),
		FutureAnnotations: c.has(flagFutureAnnotations),
		Meter:             c.workspace,
	})
	if err != nil {
		return nothing, SyntaxError(t, err)
	}
	return t.Code(code), nil
}

// fromText compiles a source whose tree nobody needs to see.
func (c *compilation) fromText(t *Thread, source Value) (Value, error) {
	text, err := sourceText(t, source, c.filename, notSource)
	if err != nil {
		return nothing, err
	}
	code, err := compileText(t, c.filename, text, compile.Options{
		Mode: c.mode, TopLevelAwait: c.has(flagTopLevelAwait), FutureAnnotations: c.has(flagFutureAnnotations),
	})
	if err != nil {
		return nothing, err
	}
	return t.Code(code), nil
}

func (c *compilation) parse(t *Thread, source Value) (*syntax.Module, error) {
	text, err := sourceText(t, source, c.filename, notSource)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(c.filename, text, c.mode, c.workspace)
	if fault, ok := errors.AsType[*syntax.Error](err); ok && fault.Incomplete && c.has(flagIncompleteInput) {
		fault.Kind, fault.Msg = syntax.SyntaxError, "incomplete input"
	}
	return tree, SyntaxError(t, err)
}

func (c *compilation) toPython(t *Thread, tree *syntax.Module) (Value, error) {
	if c.has(flagOptimizedAST) {
		syntax.FoldDebug(tree, c.optimize)
	}
	root, err := syntaxtree.ToPython(t, tree)
	if err == nil && c.has(flagTypeComments) && len(tree.Comments) > 0 {
		defer t.Release(t.Hold(root))
		_, err = ops.CallImported(t, "ast._comments", "attach", root, t.Substr(tree.Source), t.Str(c.filename))
	}
	return root, err
}

// fileSource returns the text that the tracebacks of a compiled tree show: that of the file it is named for.
func fileSource(t *Thread, filename string) (string, error) {
	if importer, ok := t.Importer.(interface {
		Source(*Thread, string) (string, error)
	}); ok {
		return importer.Source(t, filename)
	}
	return "", nil
}
