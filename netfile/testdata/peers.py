"""Checks that networkx and igraph read the files in this folder, and writes theirs beside them."""

import csv
import html
import json
import warnings

import igraph
import networkx as nx

warnings.simplefilter("ignore")


def check(file, edges, names):
    got = {frozenset(edge[:2]) for edge in edges}
    assert got == {frozenset(pair) for pair in zip(names, names[1:])}, (file, got)


def named_edges(g, names):
    return [(names[u], names[v]) for u, v in g.get_edgelist()]


def by_networkx(stem):
    with open(stem + ".json", encoding="utf-8") as f:
        yield "json", nx.node_link_graph(json.load(f), edges="edges")
    yield "graphml", nx.read_graphml(stem + ".graphml")
    yield "gml", nx.read_gml(stem + ".gml")


def by_igraph(stem):
    yield "graphml", igraph.Graph.Read_GraphML(stem + ".graphml")
    yield "gml", igraph.Graph.Read_GML(stem + ".gml")


plain = ["TP53", "NA", "007", "a,b"]
for file in "plain.edges", "plain.edges.gz":
    check(file, nx.read_edgelist(file).edges, plain)
g = igraph.Graph.Read_Ncol("plain.edges", directed=False)
check("ncol", named_edges(g, g.vs["name"]), plain)

odd, words = ["heat shock", 'R&D "<x>"', "café", "#1"], ["A", "T", "AT", "TA"]
for file, g in by_networkx("odd"):
    check(file, g.edges, odd)
    assert [g.nodes[name]["structure"] for name in odd] == words, file
for file, g in by_igraph("odd"):
    # igraph leaves GML's numbered entities as they are.
    names = g.vs["name"] if file == "graphml" else [html.unescape(s) for s in g.vs["label"]]
    check(file, named_edges(g, names), odd)
    assert g.vs["structure"] == words and not g.is_directed(), file
for file, delimiter in ("odd.csv", ","), ("odd.tsv", "\t"):
    with open(file, encoding="utf-8") as f:
        check(file, [(r["source"], r["target"]) for r in csv.DictReader(f, delimiter=delimiter)], odd)

for stem, nodes, edges, x, y in ("torus", 9, 18, 1 + 0.1 / 4, 1e-7), ("traced", 3, 3, 8, 5):
    for file, g in by_networkx(stem):
        assert (len(g), g.size(), g.nodes["1"]["x"], g.nodes["1"]["y"]) == (nodes, edges, x, y), (stem, file)
    for file, g in by_igraph(stem):
        assert (g.vcount(), g.ecount(), g.vs[1]["x"], g.vs[1]["y"]) == (nodes, edges, x, y), (stem, file)

for file, g in by_networkx("weighted"):
    assert len(g) == 4 and [w for _, _, w in g.edges(data="weight")] == [0.5, 2], file
for file, g in by_igraph("weighted"):
    assert g.vcount() == 4 and g.es["weight"] == [0.5, 2], file
check("isolated", nx.read_edgelist("weighted.edges").edges, "012")
g = igraph.Graph.Read_Ncol("weighted.edges", directed=False).simplify()
assert (g.vcount(), g.ecount()) == (4, 2)

weighted = [("a", "b", 1.0), ("b", "c", 0.75), ("c", "d", 2.0), ("a", "c", 0.25)]
g = nx.Graph()
g.add_weighted_edges_from(weighted)
for write in nx.write_edgelist, nx.write_weighted_edgelist, nx.write_graphml, nx.write_gml, nx.write_gexf, nx.write_pajek:
    write(g, "theirs-" + write.__name__)
for name, data in ("links", nx.node_link_data(g, edges="links")), ("cytoscape", nx.cytoscape_data(g)):
    with open("theirs-" + name, "w") as f:
        json.dump(data, f, sort_keys=True)
g = igraph.Graph.TupleList(weighted, weights=True)
for form in "ncol", "graphml", "gml", "pajek":
    g.write("theirs-igraph-" + form, format=form)
