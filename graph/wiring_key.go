package graph

import (
	"fmt"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
)

// WiringKey returns a text that is the same for two effects only if a new node of either fits the same places
// in a graph, when it is wired by its first input and its first output.
func WiringKey(def *effects.Definition) string {
	s := chain.SignatureOf(def)
	ports := def.Ports()
	main := ports[:min(len(ports), 1)]
	return fmt.Sprint(main, s.Holds, s.StartsStream, s.Writes, len(def.Outputs()) > 0, def.ID == Output)
}
