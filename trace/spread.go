package trace

// spread copies values into empty pixels from the nearest that are not, at most
// steps away, and marks those as no longer empty.
func spread[T any](values []T, w int, empty []bool, steps int) {
	grow(values, w, shore(w, empty, func(i int) bool { return !empty[i] }), empty, steps)
}

// shore lists the seeds that lie beside an empty pixel, in a grid of width w.
func shore(w int, empty []bool, seed func(i int) bool) (front []int32) {
	for i, e := range empty {
		if !e {
			continue
		}
		for _, j := range neighbours(i, w, len(empty)) {
			if seed(j) {
				front = append(front, int32(j))
			}
		}
	}
	return front
}

// grow is spread from the given front. Where two of its pixels are equally near, the earlier wins.
func grow[T any](values []T, w int, front []int32, empty []bool, steps int) {
	for next := []int32(nil); steps > 0 && len(front) > 0; steps-- {
		for _, i := range front {
			for _, j := range neighbours(int(i), w, len(empty)) {
				if empty[j] {
					values[j], empty[j], next = values[i], false, append(next, int32(j))
				}
			}
		}
		front, next = next, front[:0]
	}
}

// neighbours returns the pixels beside pixel i of n, with i in place of any beyond the frame.
func neighbours(i, w, n int) [4]int {
	x, up, down := i%w, i-w, i+w
	if up < 0 {
		up = i
	}
	if down >= n {
		down = i
	}
	return [4]int{i - min(x, 1), i + min(w-1-x, 1), up, down}
}
