package planar

import (
	"errors"
	"fmt"
	"strconv"
)

// A part is the edge of the given number, from u to v, or if edge is −1 the node u.
type part struct{ edge, u, v int32 }

func nodePart(v int32) part { return part{-1, v, v} }

func (d *Drawing) edgePart(e int32) part { return part{e, d.Edges[e].U, d.Edges[e].V} }

func (p part) describe(name func(int32) string) string {
	if p.edge < 0 {
		return "node " + name(p.u)
	}
	return "edge " + name(p.u) + "–" + name(p.v)
}

// A CrossingError names two parts of a drawing that meet where they may not:
// edges that cross, touch or overlap, a node on an edge, or nodes at one position.
type CrossingError struct {
	At   Point // where they meet
	a, b part  // if just one is a node, it is a
}

func (e *CrossingError) Error() string { return e.describe(number) }

func (e *CrossingError) describe(name func(int32) string) string {
	a, b := e.a.describe(name), e.b.describe(name)
	switch {
	case e.b.edge < 0:
		return fmt.Sprintf("%s and %s are both at %v; merge them or move one", a, b, e.At)
	case e.a.edge < 0:
		return fmt.Sprintf("%s lies on %s at %v; edges may not cross or touch, so split the edge there", a, b, e.At)
	case e.a == e.b:
		b = "itself"
	}
	return fmt.Sprintf("%s crosses %s at %v; in a planar network edges meet only at nodes", a, b, e.At)
}

// A partError says what is wrong with one node or edge.
type partError struct {
	part
	problem string
}

func (e *partError) Error() string { return e.describe(number) }

func (e *partError) describe(name func(int32) string) string {
	return e.part.describe(name) + " " + e.problem
}

func number(v int32) string { return strconv.Itoa(int(v)) }

// WithNames rewords an error of [New] so that it calls nodes by the given
// names and not by their numbers. The result wraps the original.
func WithNames(err error, names []string) error {
	var about interface {
		describe(func(int32) string) string
	}
	if !errors.As(err, &about) {
		return err
	}
	return &namedError{err, about.describe(func(v int32) string {
		if v < 0 || int(v) >= len(names) {
			return number(v)
		}
		return names[v]
	})}
}

type namedError struct {
	cause   error
	message string
}

func (e *namedError) Error() string { return e.message }
func (e *namedError) Unwrap() error { return e.cause }
