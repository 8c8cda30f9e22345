package player

import (
	"time"

	"github.com/weft/weft/graph"
)

// expandRequest returns a request whose document has its components expanded, and whose catalog has the document's own
// effects. The rest of the player therefore treats a node inside a component like any other.
func expandRequest(expander *graph.Expander, r Request) Request {
	if r.Catalog == nil {
		return r
	}
	r.Catalog = r.Doc.Catalog(r.Catalog)
	if expanded, err := expander.Expand(r.Doc, r.Catalog); err == nil { // Planning reports the error.
		r.Doc = expanded
	}
	return r
}

// withCostsOfUses returns the costs of nodes together with those of the uses that hold them.
func withCostsOfUses(costs map[graph.NodeID]time.Duration, doc *graph.Document) map[graph.NodeID]time.Duration {
	all := make(map[graph.NodeID]time.Duration, len(costs))
	for id, cost := range costs {
		all[id] += cost
		for n := doc.Nodes[id]; n != nil && n.Scope != ""; n = doc.Nodes[n.Scope] {
			all[n.Scope] += cost
		}
	}
	return all
}
