package main

// A job is one row of the table.
type job struct {
	name   string
	input  input
	ours   timer
	peer   string
	theirs timer // nil if nothing else does the job
}

func jobs() []job {
	const (
		paths    = "measure in.edges --only path_length"
		million  = " --nodes 1000000 --seed 1 --json"
		faster   = "igraph or NetworKit"
		oneCore  = "plexus, one core"
		scikit   = "Sato and skeleton"
		sweep    = "sweep plan.toml -o out"
		smallNet = "barabasi-albert --nodes 20000"
	)
	return []job{
		{"start and end a small command", nil, plexus("generate structured --preset celegans --seed 1"), "", nil},
		{"bond switching: the paper's protocol, 400 rings", nil, plexus("generate bondswitch --seed 1"), "NetMC", netmcProtocol},
		{"bond switching: the same with --min-bond 0", nil, plexus("generate bondswitch --min-bond 0 --seed 1"), "NetMC", netmcProtocol},
		{"bond switching: 100,000 trials, 1,000,000 rings", nil,
			plexus("generate bondswitch --rings 1000000 --melt-steps 0 --t-start 0.1 --t-end 0.1 --steps 100000 --seed 1"), "", nil},
		{"structured: growth, 55,000 nodes", nil, benchmark("./model/structured", "BenchmarkIndexed55000"),
			"scan of all pairs", benchmark("./model/structured", "BenchmarkAllPairs55000")},
		{"structured: growth, 1,000,000 nodes", nil, plexus("generate structured" + million), "igraph's Barabási–Albert", python("igraph barabasi-albert")},
		{"structured: ecoli, 100,000 nodes", nil, plexus("generate structured --preset ecoli --nodes 100000 --seed 1"), "", nil},
		{"Erdős–Rényi, 1,000,000 nodes", nil, plexus("generate erdos-renyi --mean-degree 12" + million), faster, python("faster erdos-renyi")},
		{"Watts–Strogatz, 1,000,000 nodes", nil, plexus("generate watts-strogatz --mean-degree 12" + million), faster, python("faster watts-strogatz")},
		{"Barabási–Albert, 1,000,000 nodes", nil, plexus("generate barabasi-albert" + million), faster, python("faster barabasi-albert")},
		{"geometric, 1,000,000 nodes", nil, plexus("generate geometric --mean-degree 12" + million), "igraph", python("igraph geometric")},
		{"paths: Barabási–Albert, 20,000 nodes", grown(smallNet), plexus(paths), "igraph", python("paths")},
		{"paths: Watts–Strogatz, 20,000 nodes", grown("watts-strogatz --nodes 20000 --mean-degree 12"), plexus(paths), "igraph", python("paths")},
		{"paths: the same with 1% rewired, mean degree 6", grown("watts-strogatz --nodes 20000 --rewiring 0.01"), plexus(paths), "igraph", python("paths")},
		{"paths: shuffled lattice, 20,164 nodes", shuffledLattice(142), plexus(paths), "igraph", python("paths")},
		{"paths: ring lattice, 20,000 nodes", grown("watts-strogatz --nodes 20000 --rewiring 0"), plexus(paths), "igraph", python("paths")},
		{"paths: Voronoi tiling, 20,000 nodes", grown("voronoi --rings 10000"), plexus(paths), "igraph", python("paths")},
		{"paths: two cores, 60,000 nodes", grown("barabasi-albert --nodes 60000"), clock(paths + " -j 2"), oneCore, clock(paths + " -j 1")},
		{"read and clustering: 3,000,000 named edges", grown("barabasi-albert --nodes 500000"),
			plexus("measure in.edges --only clustering"), "igraph", python("clustering")},
		{"four-node motifs: Barabási–Albert, 20,000 nodes", grown(smallNet), plexus("measure in.edges --only motifs4"), "igraph", python("motifs")},
		converted("GraphML", "graphml"),
		converted("GML", "gml"),
		{"draw: Barabási–Albert, 20,000 nodes", grown(smallNet), plexus("draw in.edges -o out.svg"), "igraph's Fruchterman–Reingold", python("layout")},
		{"every statistic: 10,000,000 named edges", grown("barabasi-albert --nodes 2000000 --links 5"), plexus("measure in.edges"), "", nil},
		{"null test: 1,000 copies of the yeast network", borrowed("biology/yeast_ppi_bu.edges"),
			plexus("measure in.edges --null 1000 --seed 1 --only clustering,transitivity,path_length,degree_assortativity"), "igraph", python("null")},
		{"trace --fast: 2048 × 2048", micrograph, plexus("trace cells.png --fast"), scikit + ", 3 scales", python("sato 1 2 3")},
		{"trace --fast: the same", micrograph, plexus("trace cells.png --fast"), scikit + ", 1 scale", python("sato 2")},
		{"trace with intervals: 2048 × 2048", micrograph, plexus("trace cells.png"), scikit + ", 3 scales", python("sato 1 2 3")},
		{"sweep: two cores, 4,000 runs", planFile("model = 'structured'\nseed = 1\nreplicates = 4000\n[parameters]\nnodes = 500\n"),
			clock(sweep + " -j 2"), oneCore, clock(sweep + " -j 1")},
	}
}

// converted is the job of reading a file and writing it again in the same format.
func converted(format, extension string) job {
	return job{"read and write " + format + ": 600,000 edges", made("generate barabasi-albert --nodes 100000 --seed 1 -o in." + extension),
		plexus("convert in." + extension + " out." + extension), "igraph", python("convert " + extension)}
}
