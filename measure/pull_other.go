//go:build !amd64 || purego

package measure

func pull(w *wave, first int, nodes uint64) (full uint64) { return pullGo(w, first, nodes) }
