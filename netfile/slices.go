package netfile

// grown makes room for n more items by doubling, where append would copy a
// long slice five times over. One of millions grows by half, to spare memory.
func grown[T any](items []T, n int) []T {
	if len(items)+n <= cap(items) {
		return items
	}
	return append(make([]T, 0, len(items)+n+min(len(items), max(1<<21, len(items)/2))), items...)
}

// setAt stores an item, first lengthening the slice with zeros if need be.
func setAt[T any](items *[]T, i int, item T) {
	if more := i + 1 - len(*items); more > 0 {
		*items = grown(*items, more)[:i+1]
	}
	(*items)[i] = item
}

// padded lengthens a slice to n with zeros, unless it is nil.
func padded[T any](items []T, n int) []T {
	if items == nil {
		return nil
	}
	return append(items, make([]T, n-len(items))...)
}
