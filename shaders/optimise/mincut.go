package optimise

import "math"

// unlimited is the capacity of an edge that no cut may cross.
const unlimited = math.MaxInt32

// network is a directed graph whose edges have capacities. Its vertices are numbered from 0.
type network struct {
	edges    []edge  // the reverse of edge i is edge i^1
	outgoing [][]int // by vertex
}

type edge struct{ to, residual int }

func newNetwork(vertices int) *network { return &network{outgoing: make([][]int, vertices)} }

func (n *network) addEdge(from, to, capacity int) {
	n.outgoing[from] = append(n.outgoing[from], len(n.edges))
	n.outgoing[to] = append(n.outgoing[to], len(n.edges)+1)
	n.edges = append(n.edges, edge{to, capacity}, edge{from, 0})
}

// minCut reports for each vertex whether it is on the source's side of a cut of least capacity. Of such cuts it gives
// the one nearest to the source. It finds the maximum flow with Dinic's algorithm, and uses up the capacities.
func (n *network) minCut(source, sink int) []bool {
	for {
		distances := n.distancesFrom(source)
		if distances[sink] == 0 {
			reached := make([]bool, len(distances))
			for v, distance := range distances {
				reached[v] = distance > 0
			}
			return reached
		}
		n.push(source, sink, unlimited, distances, make([]int, len(distances)))
	}
}

// distancesFrom returns for each vertex the number of vertices on the shortest path to it that has capacity left, or 0.
func (n *network) distancesFrom(source int) []int {
	distances := make([]int, len(n.outgoing))
	distances[source] = 1
	for queue := []int{source}; len(queue) > 0; queue = queue[1:] {
		for _, i := range n.outgoing[queue[0]] {
			if e := n.edges[i]; e.residual > 0 && distances[e.to] == 0 {
				distances[e.to] = distances[queue[0]] + 1
				queue = append(queue, e.to)
			}
		}
	}
	return distances
}

// push sends up to limit from a vertex to the sink along shortest paths, and returns how much arrived.
// next holds for each vertex the first of its edges that may still lead there.
func (n *network) push(from, sink, limit int, distances, next []int) (sent int) {
	if from == sink {
		return limit
	}
	for ; next[from] < len(n.outgoing[from]); next[from]++ {
		i := n.outgoing[from][next[from]]
		e := &n.edges[i]
		if e.residual == 0 || distances[e.to] != distances[from]+1 {
			continue
		}
		flow := n.push(e.to, sink, min(limit-sent, e.residual), distances, next)
		e.residual -= flow
		n.edges[i^1].residual += flow
		sent += flow
		if sent == limit {
			break
		}
	}
	return sent
}
