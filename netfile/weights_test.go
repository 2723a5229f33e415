package netfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/network"
)

// weightsOf lists a network's weights as "a-b:0.5", in sorted order.
func weightsOf(net *network.Network) string {
	var parts []string
	for u, v := range net.Graph.All() {
		if a, b := net.Name(u), net.Name(v); net.Weights != nil {
			parts = append(parts, fmt.Sprint(min(a, b), "-", max(a, b), ":", net.Weights[len(parts)]))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func TestWeightsAreKept(t *testing.T) {
	const both = "a-b:0.5 b-c:2"
	for _, c := range []reading{
		{"t", "from,to,weight\nc,b,2\na,b,0.5\n", both, Options{}},
		{"t", "a b 0.5\nb c 2\n", both, Options{}},
		{"t", "a b {'weight': 0.5}\nb c {'weight': 2}\n", both, Options{}},
		{"t", "from;to;LLR\na;b;0,5\nb;c;2\n", both, Options{}},
		{"t", "a b 0.25\nb a 0.5\nb b 9\nc b 2\nb c 1\n", both, Options{}},
		{"t", "x y 7\nx a 0.1\na b 0.5\nb c 2\n", both, Options{MinWeight: new(0.5), LargestComponent: true}},
		{"t", "protein1 protein2 combined_score\na b 500\n", "a-b:0.5", Options{}},
		{"t", "node1,node2,combined_score\na,b,0.5\nb,c,0.75\nTotal,,1.25\n", "a-b:0.5 b-c:0.75", Options{}},
		{"t", "from,to,score\na,b,<0.01\nb,c,2\nc,d,\n", "a-b:NaN b-c:2 c-d:NaN", Options{}},
		{"t", "from,to,score\na,b;c,2\n", "a-b:2 a-c:2", Options{Split: ";"}},
		{"t", ",a,b,c\na,0,0.5,0\nb,0.5,0,2\nc,0,2,0\n", both, Options{}},
		{"t", "1 a\n2 b\n3 c\n#\n1 2 0.5\n2 3 2\n", both, Options{}},
		{"t", samples["json"], "a-b:2 b-c:1", Options{}},
		{"t", samples["graphml"], "a-b:2 b-c:1", Options{}},
		{"t", samples["gexf"], "a-b:2 b-c:1", Options{}},
		{"t", samples["gml"], "a-b:2 b-c:1", Options{}},
		{"t", samples["pajek"], "a-b:2 b-c:1", Options{}},
		{"t", "%%MatrixMarket matrix coordinate real general\n2 2 1\n2 1 -3\n", "1-2:-3", Options{}},
		// None of these has weights.
		{"t", "a b 0.5\nb c 2\n", "", Options{SkipWeights: true}},
		{"t", "a b 1\nb c 1\n", "", Options{}},
		{"t", "from,to,year\na,b,2001\nb,c,1999\n", "", Options{}},
		{"t", "from,to,confidence\na,b,high\nb,c,low\n", "", Options{}},
		{"t", "from,to,r,p\na,b,0.5,0.1\nb,c,0.2,0.3\n", "", Options{}},
	} {
		if net, _, err := readText(c.name, c.text, c.options); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := weightsOf(net); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}
