// Package coil runs Python 3.14 inside a Go program, with no cgo and no child process.
//
// Compile a script once, and run it in as many instances as you like:
//
//	prog, err := coil.Compile("rules.py", source)
//	py := coil.New(coil.WithStdout(os.Stdout))
//	result, err := py.Run(ctx, prog)
//
// A script reaches nothing that its instance was not given, and every instance has Limits.
package coil
