# expect: memory|TypeError
# Names many classes with one long string, then has them listed in an error.
name = "x" * 1_000_000
class A: pass
class B: pass
type("C", (*[type(name, (A, B), {}) for _ in range(200)], type("D", (B, A), {})), {})
