package re

import (
	"math"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/regex"
)

func (p *pattern) sub(t *thread, repl, text value, limit int) (value, error) {
	result, _, err := p.replace(t, repl, text, limit)
	return result, err
}

func (p *pattern) subn(t *thread, repl, text value, limit int) (value, error) {
	result, count, err := p.replace(t, repl, text, limit)
	if err != nil {
		return object.Nothing, err
	}
	return t.Tuple(result, object.Int(count)), nil
}

// parseTemplate returns the template that repl spells, and whether it is text.
func (p *pattern) parseTemplate(t *thread, repl value) (regex.Template, bool, error) {
	source, err := subjectOf(t, repl)
	if object.Raised(err, object.TypeError) {
		err = t.TypeError("decoding to str: need a bytes-like object, %s found", repl.TypeName())
	}
	if err != nil {
		return nil, false, err
	}
	isText := source.str != nil
	if p.template == nil || source.data != p.replacement.data || isText != (p.replacement.str != nil) {
		if source.buffer != nil {
			if err := t.Reserve(len(source.data)); err != nil {
				return nil, false, err
			}
			source.data, source.buffer = strings.Clone(source.data), nil
		}
		template, err := p.re.Template(t, source.data, isText)
		if err != nil {
			return nil, false, raise(t, err, repl)
		}
		p.template, p.replacement = template, source
	}
	return p.template, isText, nil
}

// replace replaces the first limit matches, or all if that is 0, and returns how many there were.
func (p *pattern) replace(t *thread, repl, text value, limit int) (_ value, count int, err error) {
	var template regex.Template // nil if repl is a function
	var isText bool
	if repl.Kind() == object.KindStr || !ops.IsCallable(repl) {
		if template, isText, err = p.parseTemplate(t, repl); err != nil {
			return object.Nothing, 0, err
		}
	}
	var c cursor
	if err := c.begin(t, p, text, 0, math.MaxInt); err != nil {
		return object.Nothing, 0, err
	}
	out := t.Builder()
	defer out.Discard()
	done, pieces := 0, 0 // pieces numbers what has been joined, for an error
	for ; limit == 0 || count < limit; count++ {
		spans, err := c.advance(t, regex.Search)
		if err != nil {
			return object.Nothing, 0, err
		}
		if spans == nil {
			break
		}
		if spans[0] > done {
			out.Add(c.data[done:spans[0]])
			pieces++
		}
		switch done = spans[1]; {
		case template == nil:
			err = c.addResult(t, &out, repl, spans, pieces)
		case isText != p.isText:
			err = c.mismatch(t, pieces, repl)
		default:
			err = c.expand(t, &out, template, spans)
		}
		if pieces++; err != nil {
			return object.Nothing, 0, err
		}
	}
	if count == 0 {
		whole, err := c.slice(t, 0, len(c.data))
		return whole, 0, err
	}
	out.Add(c.data[done:])
	result, err := c.finish(&out)
	return result, count, err
}

// addResult writes what fn returns for the match at spans.
func (c *cursor) addResult(t *thread, out *object.Builder, fn value, spans []int, pieces int) error {
	result, err := t.Call(fn, c.newMatch(t, spans).Value())
	if err != nil || result.IsNone() {
		return err
	}
	if text, ok := result.AsString(); ok && c.str != nil {
		out.Add(text)
	} else if data, ok := result.AsBytes(); ok && c.str == nil {
		out.AddBytes(data)
	} else {
		return c.mismatch(t, pieces, result)
	}
	return out.Err()
}
