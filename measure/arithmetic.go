package measure

import "gonum.org/v1/gonum/stat"

// pairs returns the number of unordered pairs among n things.
func pairs(n int64) int64 { return n * (n - 1) / 2 }

// one returns 1 for true and 0 for false. It compiles without a branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// lengthened pads a slice with zeros to at least n items.
func lengthened[T any](items []T, n int) []T {
	if n <= len(items) {
		return items
	}
	return append(items, make([]T, n-len(items))...)
}

// slopeThrough returns the slope of the least-squares line.
func slopeThrough(points []Bin) float64 {
	var xs, ys []float64
	for _, p := range points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	_, slope := stat.LinearRegression(xs, ys, nil, false)
	return slope
}
