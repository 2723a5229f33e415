//go:build !purego

package measure

import "golang.org/x/sys/cpu"

func pull(w *wave, first int, nodes uint64) (full uint64) {
	if !cpu.X86.HasAVX2 {
		return pullGo(w, first, nodes)
	}
	return pullAVX2(w, first, nodes)
}

// pullAVX2 is [pullGo] with each set of sources in one register. nodes must not be 0.
//
//go:noescape
func pullAVX2(w *wave, first int, nodes uint64) (full uint64)
