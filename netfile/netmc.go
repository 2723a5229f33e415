package netfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/text"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// netmcEndings are the files of a NetMC structure, after its prefix. A is the
// nodes and B the rings.
func netmcEndings() []string {
	return []string{"_A_aux.dat", "_A_crds.dat", "_A_net.dat", "_A_dual.dat", "_B_aux.dat", "_B_crds.dat", "_B_net.dat", "_B_dual.dat"}
}

// netmcPrefix returns the prefix of the structure that a file belongs to.
func netmcPrefix(path string) (prefix string, ok bool) {
	for _, ending := range netmcEndings() {
		if prefix, ok := strings.CutSuffix(path, ending); ok {
			return prefix, true
		}
	}
	return "", false
}

func errNetMCName() error {
	return errors.New("a NetMC structure is several files in a folder; give the path of one, such as PREFIX_A_crds.dat, or convert it to JSON first")
}

// readNetMC reads a structure's nodes. Its rings follow from them.
func readNetMC(ctx context.Context, prefix string, b *builder) error {
	b.summary.Format = "netmc"
	for i, parse := range []func(*scanner) error{b.netmcAux, b.netmcPoints, b.netmcNeighbours} {
		err := withFile(ctx, prefix+netmcEndings()[i], func(f io.Reader) error {
			s := newScanner(text.NewReader(&meter{ctx: ctx, r: f}))
			return s.result(parse(s))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) netmcAux(s *scanner) error {
	next := func() []byte {
		line, _ := s.nextLine()
		return trim(line)
	}
	var ok bool
	if b.nodes, ok = parseIndex(next()); !ok {
		return errorAt(1, "expected the number of nodes")
	}
	next()
	if geometry := next(); string(geometry) != "2DE" {
		return errorAt(3, "the geometry is %.20q; only the periodic plane, 2DE, can be read", geometry)
	}
	box, ok := parsePoints(next())
	if !ok || len(box) != 1 || !isSize(box[0]) {
		return errorAt(4, "expected the width and height of the box")
	}
	if b.options.Box == (planar.Point{}) {
		b.options.Box = box[0]
	}
	return nil
}

// netmcLines parses a file that has a line for each node.
func (b *builder) netmcLines(s *scanner, parse func(v int32, line []byte) error) error {
	for v := range b.nodes {
		line, _ := s.nextLine()
		if line == nil {
			return errorAt(v+1, "the file ends after %d of the %d nodes in the aux file; it is cut short", v, b.nodes)
		}
		if err := parse(int32(v), line); err != nil {
			return err
		}
	}
	if s.peek() != 0 {
		return errorAt(s.line, "there are more lines than the %d nodes in the aux file", b.nodes)
	}
	return nil
}

func (b *builder) netmcPoints(s *scanner) error {
	return b.netmcLines(s, func(v int32, line []byte) error {
		at, ok := parsePoints(line)
		if !ok || len(at) != 1 {
			return errorAt(int(v+1), "expected x and y, not %.60q", trim(line))
		}
		b.points = append(grown(b.points, 1), at[0])
		b.placed++
		return nil
	})
}

func (b *builder) netmcNeighbours(s *scanner) error {
	var listed []int32
	start := []int{0}
	err := b.netmcLines(s, func(u int32, line []byte) error {
		for field := range bytes.FieldsSeq(line) {
			v, ok := parseIndex(field)
			if !ok || v >= b.nodes {
				return errorAt(int(u+1), "%.40q is not a node; they run from 0 to %d", field, b.nodes-1)
			}
			listed = append(grown(listed, 1), int32(v))
		}
		slices.Sort(listed[start[u]:])
		start = append(start, len(listed))
		return nil
	})
	for u := int32(0); err == nil && int(u) < b.nodes; u++ {
		for _, v := range listed[start[u]:start[u+1]] {
			if _, mutual := slices.BinarySearch(listed[start[v]:start[v+1]], u); !mutual {
				return errorAt(int(v+1), "node %d does not list node %d, which lists it; the file is damaged or cut short", v, u)
			}
			if u <= v {
				err = b.join(int(u+1), u, v, noWeight())
			}
		}
	}
	return err
}

// writeNetMC writes the eight files of a structure.
func writeNetMC(ctx context.Context, path string, net *network.Network) (notes []string, err error) {
	const format = "a NetMC structure"
	if err = checkWritable(net); err == nil {
		err = cmp.Or(checkBonds(net, format), checkTiling(net.Map))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	err = atomicfile.WriteSet(Files(path), func(i int, w io.Writer) error {
		o := &output{ctx: ctx, w: w}
		netmcFile(o, net.Map, netmcEndings()[i])
		return o.flush()
	})
	if err != nil {
		return nil, err
	}
	return named(path, losses(net, format, "positions")), nil
}

// checkTiling refuses a map that is not a periodic tiling by rings.
func checkTiling(m *planar.Map) error {
	if m == nil || !m.Periodic() {
		return errors.New("a NetMC structure is periodic, and this network is not; write .json or .lammps instead")
	}
	sides := 0
	for r := range int32(m.Rings()) {
		sides += m.RingSize(r)
	}
	if sides != 2*len(m.Edges) || len(m.Points)+m.Rings() != len(m.Edges) {
		return errors.New("a NetMC structure has a ring on each side of every edge, and this network has loose parts; write .json or .lammps instead")
	}
	return nil
}

// netmcFile writes the file that has the given ending.
func netmcFile(o *output, m *planar.Map, ending string) {
	// The capacities are at least those of NetMC's usual limits on degree and ring size.
	items, capacity, size, at := len(m.Points), 7, m.Degree, func(v int32) planar.Point { return m.Points[v] }
	halves, neighbour, dual := m.Around, m.To, m.RingOf
	if ending[1] == 'B' {
		items, capacity, size, at = m.Rings(), 19, m.RingSize, m.Centroid
		halves, neighbour, dual = m.Sides, func(h planar.Half) int32 { return m.RingOf(h.Twin()) }, m.From
	}
	switch kind := ending[3:]; kind {
	case "aux.dat":
		for i := range int32(items) {
			capacity = max(capacity, size(i))
		}
		o.int(items).text("\n").int(capacity).text(" ").int(capacity).text("\n2DE\n")
		o.float(m.Box.X).text(" ").float(m.Box.Y).text("\n").float(1 / m.Box.X).text(" ").float(1 / m.Box.Y).text("\n")
	case "crds.dat":
		for i := range o.upTo(items) {
			p := at(i)
			o.float(p.X).text(" ").float(p.Y).text("\n")
		}
	default:
		if kind == "dual.dat" {
			neighbour = dual
		}
		for i := range o.upTo(items) {
			for _, h := range halves(i) {
				o.int(int(neighbour(h))).text(" ")
			}
			o.text("\n")
		}
	}
}
