// Package peers benchmarks the cost of embedding coil beside goja and starlark-go. It is a module of its
// own, so that coil depends on neither.
package peers
