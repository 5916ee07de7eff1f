//go:build coilcheck

package object

// Checked is set by the build tag coilcheck, under which the casts that trust their callers check.
const Checked = true
