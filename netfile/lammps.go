package netfile

import (
	"errors"
	"fmt"
	"math"

	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// checkBonds refuses a map that a list of positions and bonds would not give back.
func checkBonds(net *network.Network, format string) error {
	m := net.Map
	if m == nil {
		return fmt.Errorf("%s needs a planar network, and this one is not; write .json or .graphml instead", format)
	}
	if len(m.Edges) != net.Graph.Edges() {
		return fmt.Errorf("%s cannot hold loops or two edges between the same nodes; write .json or .graphml instead", format)
	}
	for e, edge := range m.Edges {
		if d := m.Vector(planar.Forward(int32(e))); m.Periodic() && (math.Abs(d.X) >= m.Box.X/2 || math.Abs(d.Y) >= m.Box.Y/2) {
			return fmt.Errorf("%s joins nearest images, and the edge from %.80q to %.80q spans half the box; use a larger network, or write .json",
				format, net.Name(edge.U), net.Name(edge.V))
		}
	}
	return nil
}

// writeLAMMPS writes a data file of atom style molecular. There is an angle
// between each two bonds that are adjacent around an atom, and its type is the
// atom's degree less one, so that each degree can have its own rest angle.
func writeLAMMPS(o *output, net *network.Network) error {
	const format = "a LAMMPS data file"
	if err := checkBonds(net, format); err != nil {
		return err
	}
	m := net.Map
	if len(m.Points) == 0 {
		return errors.New(format + " needs at least one node")
	}
	anglesAt := func(v int32) int {
		if k := m.Degree(v); k > 2 {
			return k
		}
		return m.Degree(v) / 2
	}
	angles, types := 0, 1
	for v := range int32(len(m.Points)) {
		angles, types = angles+anglesAt(v), max(types, m.Degree(v)-1)
	}
	o.text("LAMMPS data file from plexus; an angle's type is its atom's degree less one\n\n")
	o.int(len(m.Points)).text(" atoms\n").int(len(m.Edges)).text(" bonds\n").int(angles).text(" angles\n\n")
	o.text("1 atom types\n1 bond types\n").int(types).text(" angle types\n\n")
	low, high := lammpsBox(m)
	o.float(low.X).text(" ").float(high.X).text(" xlo xhi\n").float(low.Y).text(" ").float(high.Y).text(" ylo yhi\n-0.5 0.5 zlo zhi\n")
	o.text("\nMasses\n\n1 1\n\nAtoms # molecular\n\n")
	for v := range o.nodes(net) {
		o.int(int(v + 1)).text(" 1 1 ").float(m.Points[v].X).text(" ").float(m.Points[v].Y).text(" 0\n")
	}
	if len(m.Edges) > 0 {
		o.text("\nBonds\n\n")
	}
	for e := range o.edges(net) {
		o.int(e.number + 1).text(" 1 ").int(int(e.U + 1)).text(" ").int(int(e.V + 1)).text("\n")
	}
	if angles > 0 {
		o.text("\nAngles\n\n")
	}
	id := 0
	for v := range o.nodes(net) {
		around := m.Around(v)
		for i := range anglesAt(v) {
			id++
			o.int(id).text(" ").int(len(around) - 1).text(" ").int(int(m.To(around[i]) + 1)).text(" ").int(int(v + 1))
			o.text(" ").int(int(m.To(around[(i+1)%len(around)]) + 1)).text("\n")
		}
	}
	o.notes = losses(net, format, "positions")
	return nil
}

// lammpsBox returns the periodic box, or else one so roomy that no bond reaches an image.
func lammpsBox(m *planar.Map) (low, high planar.Point) {
	if m.Periodic() {
		return low, m.Box
	}
	low, high = planar.Bounds(m.Points)
	room := high.Sub(low).Length()/2 + 1
	return low.Sub(planar.Point{X: room, Y: room}), high.Add(planar.Point{X: room, Y: room})
}
