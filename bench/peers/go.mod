module github.com/coil/coil/bench/peers

go 1.26.0

require (
	github.com/dop251/goja v0.0.0-20261118204651-8dfece3d1e1d
	github.com/coil/coil v0.0.0
	go.starlark.net v0.0.0-20260908191801-89a6a09411d5
)

require (
	github.com/dlclark/regexp2/v2 v2.11.0 // indirect
	github.com/dsnet/compress v0.0.1 // indirect
	github.com/go-sourcemap/sourcemap v2.1.3+incompatible // indirect
	github.com/google/pprof v0.0.0-20261207092506-5fc685c84086 // indirect
	github.com/ulikunitz/xz v0.5.17 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/coil/coil => ../..
