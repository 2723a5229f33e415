package netfile

import "bytes"

// isTGF recognises Trivial Graph Format: lines that each start with a new id, a
// line of just #, and then one that starts with two of those ids.
func isTGF(head []byte) bool {
	nodes, edges, found := bytes.Cut(head, []byte("\n#\n"))
	if !found {
		return false
	}
	var ids nameTable
	for line := range bytes.Lines(nodes) {
		if words, next := bytes.Fields(line), ids.count; len(words) == 0 || line[0] == '#' || len(words[0]) > maxName || int(ids.number(words[0])) != next {
			return false
		}
	}
	// A label that is another line's id makes this an edge list with an empty comment.
	for line := range bytes.Lines(nodes) {
		if words := bytes.Fields(line); len(words) > 1 && !bytes.Equal(words[0], words[1]) && ids.find(words[1]) >= 0 {
			return false
		}
	}
	first, _, _ := bytes.Cut(edges, []byte{'\n'})
	ends := bytes.Fields(first)
	return len(ends) > 1 && ids.find(ends[0]) >= 0 && ids.find(ends[1]) >= 0
}

// readTGF reads lines of an id and its label, a line of #, and lines of two ids and the edge's label.
func readTGF(s *scanner, b *builder) error {
	var node nodeRecord
	var edge edgeRecord
	for inEdges := false; s.peek() != 0; {
		at := s.line
		line, _ := s.nextLine()
		switch id, rest := cutWord(line); {
		case string(id) == "#":
			inEdges = true
		case inEdges:
			edge.start(at)
			b.setEdge(&edge, "source", id)
			if target, label := cutWord(rest); len(target) > 0 {
				b.setEdge(&edge, "target", target)
				b.setEdge(&edge, "weight", label)
			}
			s.check(b.connect(&edge))
		default:
			node.start(at)
			b.setNode(&node, "id", id)
			b.setNode(&node, "label", rest)
			s.check(b.declare(&node))
		}
	}
	return b.resolve(false)
}

func cutWord(line []byte) (word, rest []byte) {
	if i := bytes.IndexAny(line, " \t"); i >= 0 {
		return line[:i], trim(line[i:])
	}
	return line, nil
}
