package object

import (
	"errors"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/bytecode"
)

// WholeCode returns code with its body, which is compiled if it is late. The cost is the same whether or not
// another interpreter came first. It never polls or walks, so it is safe in the middle of a call.
func (t *Thread) WholeCode(code *bytecode.Code) (*bytecode.Code, error) {
	if code.Late == nil {
		return code, nil
	}
	whole, cost, err := code.Late.Compile(t.Limits.Memory)
	if errors.Is(err, meter.ErrTooLarge) {
		return nil, t.Stop(&LimitError{Resource: "memory", Limit: t.Limits.Memory})
	}
	t.Fuel -= cost.Steps
	t.Charge(int(cost.Bytes))
	if refusal, ok := errors.AsType[bytecode.Refusal](err); ok {
		return nil, t.Raise(SyntaxError, "%s", refusal)
	}
	return whole, err
}

// Complete replaces a Code that is only a header by the whole. Only then can its Body be read.
func (p *Proto) Complete(t *Thread) error { return t.complete(&p.Code) }

// Complete is as for a Proto.
func (c *Code) Complete(t *Thread) error { return t.complete(&c.Code) }

func (t *Thread) complete(code **bytecode.Code) error {
	whole, err := t.WholeCode(*code)
	if err == nil {
		*code = whole
	}
	return err
}
