//go:build 386 || arm || mips || mipsle

package meter

// Python's ints and sizes are Go's int all through coil. The other packages import this one, directly
// or not, so a 32-bit build stops here with a message that says why.
var _ int = "coil needs a 64-bit platform, such as GOARCH=amd64 or arm64"
