package trace

// band is a number of walls that fit in a processor's cache, with their regions.
const band = 1 << 12

// merge removes walls, the cheapest first, while one costs less than limit.
// Before each goes, visit sees it with the highest cost paid so far.
func (m *mosaic) merge(cost func(*wall) float32, limit float32, visit func(w *wall, level float32)) {
	q := &queue{walls: m.walls, cost: cost, limit: limit, entries: make([]entry, 1, 3*len(m.walls)/2)}
	for i := 1; i < len(m.walls); i++ {
		q.update(int32(i))
	}
	for i := q.pop(); i != 0; i = q.pop() {
		visit(&m.walls[i], limit*(float32(q.now)+0.5)/ranks)
		m.remove(&m.walls[i], q.update)
	}
}

// sweep is merge for a new mosaic, where only the outcome matters. It goes down the image a
// band of walls at a time. A region that reaches past the band waits for the next, and so
// does one whose cheapest wall leads to a region that waits.
func (m *mosaic) sweep(cost func(*wall) float32, limit float32) {
	q := &queue{walls: m.walls, cost: cost, limit: limit, entries: make([]entry, 1, 2*band)}
	var waiting []int32
	for start := 1; start < len(m.walls); {
		end := min(start+max(band, 2*len(waiting)), len(m.walls))
		q.now, q.entries = 0, q.entries[:1]
		for _, i := range waiting {
			q.update(i)
		}
		for waiting = waiting[:0]; start < end; start++ {
			q.update(int32(start))
		}
		for i := q.pop(); i != 0; i = q.pop() {
			if a, b := m.sides(&m.walls[i]); int(max(a.newest, b.newest)) < end {
				m.remove(&m.walls[i], q.update)
			} else {
				a.newest, b.newest = max(a.newest, int32(end)), max(b.newest, int32(end))
				waiting = append(waiting, i)
			}
		}
	}
}

const ranks = 1 << 14

// A queue sorts the walls that cost less than a limit into ranks, so that each takes constant time.
// Merging mostly raises the cost of other walls, so they are looked at again when their turn comes.
type queue struct {
	walls   []wall
	cost    func(*wall) float32
	limit   float32
	now     int16 // the lowest rank that is not done
	heads   [ranks]int32
	entries []entry // entry 0 ends a rank's list
}

type entry struct{ wall, next int32 }

func (q *queue) rank(w *wall) int16 {
	if share := q.cost(w) / q.limit; share >= 1 {
		return ranks
	} else if share > 0 {
		return max(int16(share*ranks), q.now)
	}
	return q.now
}

func (q *queue) push(i int32, rank int16) {
	if q.walls[i].rank = rank; rank < ranks {
		q.entries = append(q.entries, entry{i, q.heads[rank]})
		q.heads[rank] = int32(len(q.entries) - 1)
	}
}

// update gives a wall, if it stands, the rank of its present cost.
func (q *queue) update(i int32) {
	if w := &q.walls[i]; !w.gone {
		q.push(i, q.rank(w))
	}
}

// pop takes out the cheapest wall, or returns 0.
func (q *queue) pop() int32 {
	for ; q.now < ranks; q.now++ {
		for q.heads[q.now] != 0 {
			e := q.entries[q.heads[q.now]]
			q.heads[q.now] = e.next
			w := &q.walls[e.wall]
			if w.gone || w.rank != q.now {
				continue
			}
			if rank := q.rank(w); rank > q.now {
				q.push(e.wall, rank)
				continue
			}
			w.rank = ranks
			return e.wall
		}
	}
	return 0
}
