//go:build !linux

package memory

import "math"

// Limit is not known here. macOS and Windows page to disk as a process grows.
func Limit() float64 { return math.Inf(1) }
