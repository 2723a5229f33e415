// Package memory lets a model or a reader refuse a network that this process cannot hold. Go
// cannot recover from an allocation that fails, so the check has to come first.
package memory

import "fmt"

// small is a number of bytes that is not worth asking the system about.
const small = 32 << 20

// Check refuses a run that needs more bytes than the process can have.
func Check(bytes float64) error {
	if bytes < small {
		return nil
	}
	if limit := Limit(); bytes > limit {
		return fmt.Errorf("this needs about %.2g GB of memory, more than this process can have (%.2g GB)", bytes/1e9, limit/1e9)
	}
	return nil
}
