"""Runs one task with a peer library, and prints the CPU seconds that it took.

The bench program calls this in the folder that holds the task's input.
"""

import math
import sys
import time
from collections.abc import Callable

import igraph
import networkit
import skimage.filters as filters
import skimage.io as io
import skimage.morphology as morphology

NODES = 1_000_000
DEGREE = 12

IGRAPH: dict[str, Callable[[], object]] = {
    "erdos-renyi": lambda: igraph.Graph.Erdos_Renyi(n=NODES, m=NODES * DEGREE // 2),
    "watts-strogatz": lambda: igraph.Graph.Watts_Strogatz(1, NODES, DEGREE // 2, 0.1),
    "barabasi-albert": lambda: igraph.Graph.Barabasi(NODES, DEGREE // 2),
    "geometric": lambda: igraph.Graph.GRG(NODES, math.sqrt(DEGREE / math.pi / NODES)),
}

NETWORKIT: dict[str, Callable[[], object]] = {
    "erdos-renyi": lambda: networkit.generators.ErdosRenyiGenerator(NODES, DEGREE / NODES).generate(),
    "watts-strogatz": lambda: networkit.generators.WattsStrogatzGenerator(NODES, DEGREE // 2, 0.1).generate(),
    "barabasi-albert": lambda: networkit.generators.BarabasiAlbertGenerator(DEGREE // 2, NODES).generate(),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    kept = work()  # freeing the result is not timed
    taken = time.process_time() - start
    del kept
    return taken


def read() -> igraph.Graph:
    return igraph.Graph.Read_Ncol("in.edges", directed=False, weights=False)


def null() -> float:
    """Times 100 rewired copies, and scales that to 1,000."""
    graph = read()

    def sample() -> None:
        copy = graph.copy()
        copy.rewire(10 * graph.ecount())
        copy.transitivity_avglocal_undirected(mode="zero")
        copy.transitivity_undirected()
        copy.average_path_length()
        copy.assortativity_degree()

    return 10 * sum(seconds(sample) for _ in range(100))


def sato(sigmas: list[float]) -> object:
    ridges = filters.sato(io.imread("cells.png"), sigmas=sigmas, black_ridges=False)
    return morphology.skeletonize(ridges > filters.threshold_otsu(ridges))


TASKS: dict[str, Callable[..., float]] = {
    "igraph": lambda model: seconds(IGRAPH[model]),
    "faster": lambda model: min(seconds(IGRAPH[model]), seconds(NETWORKIT[model])),
    "paths": lambda: seconds(lambda: read().average_path_length()),
    "clustering": lambda: seconds(lambda: read().transitivity_avglocal_undirected(mode="zero")),
    "motifs": lambda: seconds(lambda: read().motifs_randesu(size=4)),
    "convert": lambda extension: seconds(lambda: igraph.load(f"in.{extension}").save(f"out.{extension}")),
    "layout": lambda: seconds(lambda: read().layout_fruchterman_reingold()),
    "null": null,
    "sato": lambda *sigmas: seconds(lambda: sato([float(s) for s in sigmas])),
}

if __name__ == "__main__":
    print(TASKS[sys.argv[1]](*sys.argv[2:]))
