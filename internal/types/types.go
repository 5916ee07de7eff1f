// Package types gives the types that package object declares their members.
package types

// Define must run before the first interpreter does. It builds nothing: each type's members are
// made when the type is first used.
func Define() {
}
