package def

import "github.com/coil/coil/internal/object"

// Func0 defines a function of no parameters.
func Func0[R any](signature string, fn func(*Thread) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	return s.member(0, func(t *Thread, args []Value, kw []*object.Str) (none Value, err error) {
		if err := s.bind(t, args, kw, nil); err != nil {
			return none, err
		}
		r, err := fn(t)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// Func1 defines a function of one parameter.
func Func1[A, R any](signature string, fn func(*Thread, A) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	toA := argument[A](s, 0)
	return s.unary(func(t *Thread, x Value) (none Value, err error) {
		var a A
		if s.isUsualReceiver(x) && toA.usual.Accepts(x) {
			a = toA.usual.Unbox(x)
		} else {
			a, err = toA.from(t, x, nil)
		}
		if err != nil {
			return none, err
		}
		r, err := fn(t, a)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// unary makes the member of a function of one bound argument. It is apart from Func1, which Go compiles again for
// each combination of types.
//
//go:noinline
func (s *signature) unary(body func(*Thread, Value) (Value, error)) Member {
	if s.positional == 1 {
		s.builtin.Unary = body
	}
	return s.member(1, func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if s.fits(args, kw) {
			return body(t, args[0])
		}
		var bound [1]Value
		if err := s.bind(t, args, kw, bound[:]); err != nil {
			return object.Nothing, err
		}
		return body(t, bound[0])
	})
}

// Func2 defines a function of two parameters.
func Func2[A, B, R any](signature string, fn func(*Thread, A, B) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	toA, toB := argument[A](s, 0), argument[B](s, 1)
	return s.binary(func(t *Thread, x, y Value) (none Value, err error) {
		var a A
		var b B
		if s.isUsualReceiver(x) && toA.usual.Accepts(x) && toB.usual.Accepts(y) {
			a, b = toA.usual.Unbox(x), toB.usual.Unbox(y)
		} else {
			a, err = toA.from(t, x, nil)
			b, err = toB.from(t, y, err)
		}
		if err != nil {
			return none, err
		}
		r, err := fn(t, a, b)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// binary is unary for two.
//
//go:noinline
func (s *signature) binary(body func(*Thread, Value, Value) (Value, error)) Member {
	if s.positional == 2 {
		s.builtin.Binary = body
	}
	return s.member(2, func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if s.fits(args, kw) {
			return body(t, args[0], args[1])
		}
		var bound [2]Value
		if err := s.bind(t, args, kw, bound[:]); err != nil {
			return object.Nothing, err
		}
		return body(t, bound[0], bound[1])
	})
}

// Func3 defines a function of three parameters.
func Func3[A, B, C, R any](signature string, fn func(*Thread, A, B, C) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	toA, toB, toC := argument[A](s, 0), argument[B](s, 1), argument[C](s, 2)
	return s.member(3, func(t *Thread, args []Value, kw []*object.Str) (none Value, err error) {
		in := args
		if !s.fits(args, kw) {
			var bound [3]Value
			in, err = bound[:], s.bind(t, args, kw, bound[:])
		}
		var a A
		var b B
		var c C
		if err == nil && s.isUsualReceiver(in[0]) && toA.usual.Accepts(in[0]) && toB.usual.Accepts(in[1]) && toC.usual.Accepts(in[2]) {
			a, b, c = toA.usual.Unbox(in[0]), toB.usual.Unbox(in[1]), toC.usual.Unbox(in[2])
		} else {
			a, err = toA.from(t, in[0], err)
			b, err = toB.from(t, in[1], err)
			c, err = toC.from(t, in[2], err)
		}
		if err != nil {
			return none, err
		}
		r, err := fn(t, a, b, c)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// Func4 defines a function of four parameters.
func Func4[A, B, C, D, R any](signature string, fn func(*Thread, A, B, C, D) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	toA, toB, toC, toD := argument[A](s, 0), argument[B](s, 1), argument[C](s, 2), argument[D](s, 3)
	return s.member(4, func(t *Thread, args []Value, kw []*object.Str) (none Value, err error) {
		in := args
		if !s.fits(args, kw) {
			var bound [4]Value
			in, err = bound[:], s.bind(t, args, kw, bound[:])
		}
		var a A
		var b B
		var c C
		var d D
		if err == nil && s.isUsualReceiver(in[0]) && toA.usual.Accepts(in[0]) && toB.usual.Accepts(in[1]) && toC.usual.Accepts(in[2]) && toD.usual.Accepts(in[3]) {
			a, b, c, d = toA.usual.Unbox(in[0]), toB.usual.Unbox(in[1]), toC.usual.Unbox(in[2]), toD.usual.Unbox(in[3])
		} else {
			a, err = toA.from(t, in[0], err)
			b, err = toB.from(t, in[1], err)
			c, err = toC.from(t, in[2], err)
			d, err = toD.from(t, in[3], err)
		}
		if err != nil {
			return none, err
		}
		r, err := fn(t, a, b, c, d)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// Func5 defines a function of five parameters.
func Func5[A, B, C, D, E, R any](signature string, fn func(*Thread, A, B, C, D, E) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	toA, toB, toC, toD, toE := argument[A](s, 0), argument[B](s, 1), argument[C](s, 2), argument[D](s, 3), argument[E](s, 4)
	return s.member(5, func(t *Thread, args []Value, kw []*object.Str) (none Value, err error) {
		in := args
		if !s.fits(args, kw) {
			var bound [5]Value
			in, err = bound[:], s.bind(t, args, kw, bound[:])
		}
		a, err := toA.from(t, in[0], err)
		b, err := toB.from(t, in[1], err)
		c, err := toC.from(t, in[2], err)
		d, err := toD.from(t, in[3], err)
		e, err := toE.from(t, in[4], err)
		if err != nil {
			return none, err
		}
		r, err := fn(t, a, b, c, d, e)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// Func6 defines a function of six parameters.
func Func6[A, B, C, D, E, F, R any](signature string, fn func(*Thread, A, B, C, D, E, F) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	toA, toB, toC, toD, toE, toF := argument[A](s, 0), argument[B](s, 1), argument[C](s, 2), argument[D](s, 3), argument[E](s, 4), argument[F](s, 5)
	return s.member(6, func(t *Thread, args []Value, kw []*object.Str) (none Value, err error) {
		in := args
		if !s.fits(args, kw) {
			var bound [6]Value
			in, err = bound[:], s.bind(t, args, kw, bound[:])
		}
		a, err := toA.from(t, in[0], err)
		b, err := toB.from(t, in[1], err)
		c, err := toC.from(t, in[2], err)
		d, err := toD.from(t, in[3], err)
		e, err := toE.from(t, in[4], err)
		f, err := toF.from(t, in[5], err)
		if err != nil {
			return none, err
		}
		r, err := fn(t, a, b, c, d, e, f)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// Func7 defines a function of seven parameters.
func Func7[A, B, C, D, E, F, G, R any](signature string, fn func(*Thread, A, B, C, D, E, F, G) (R, error)) Member {
	s, finish := parse(signature), result[R]()
	toA, toB, toC, toD, toE, toF := argument[A](s, 0), argument[B](s, 1), argument[C](s, 2), argument[D](s, 3), argument[E](s, 4), argument[F](s, 5)
	toG := argument[G](s, 6)
	return s.member(7, func(t *Thread, args []Value, kw []*object.Str) (none Value, err error) {
		in := args
		if !s.fits(args, kw) {
			var bound [7]Value
			in, err = bound[:], s.bind(t, args, kw, bound[:])
		}
		a, err := toA.from(t, in[0], err)
		b, err := toB.from(t, in[1], err)
		c, err := toC.from(t, in[2], err)
		d, err := toD.from(t, in[3], err)
		e, err := toE.from(t, in[4], err)
		f, err := toF.from(t, in[5], err)
		g, err := toG.from(t, in[6], err)
		if err != nil {
			return none, err
		}
		r, err := fn(t, a, b, c, d, e, f, g)
		if err != nil {
			return none, err
		}
		return finish(t, r), nil
	})
}

// Proc0 is Func0 for a function that returns None.
func Proc0(signature string, fn func(*Thread) error) Member {
	return Func0(signature, func(t *Thread) (Value, error) { return object.None, fn(t) })
}

// Proc1 is Func1 for a function that returns None.
func Proc1[A any](signature string, fn func(*Thread, A) error) Member {
	return Func1(signature, func(t *Thread, a A) (Value, error) { return object.None, fn(t, a) })
}

// Proc2 is Func2 for a function that returns None.
func Proc2[A, B any](signature string, fn func(*Thread, A, B) error) Member {
	return Func2(signature, func(t *Thread, a A, b B) (Value, error) { return object.None, fn(t, a, b) })
}

// Proc3 is Func3 for a function that returns None.
func Proc3[A, B, C any](signature string, fn func(*Thread, A, B, C) error) Member {
	return Func3(signature, func(t *Thread, a A, b B, c C) (Value, error) { return object.None, fn(t, a, b, c) })
}

// Proc4 is Func4 for a function that returns None.
func Proc4[A, B, C, D any](signature string, fn func(*Thread, A, B, C, D) error) Member {
	return Func4(signature, func(t *Thread, a A, b B, c C, d D) (Value, error) { return object.None, fn(t, a, b, c, d) })
}
