package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
)

// stages records what the steps of a chain have made so far, to warn of one that lacks its input.
type stages struct {
	made      [effects.MeshSignal + 1]bool // by signal
	generated bool                         // the volume was made in this chain, which fixes its size
	unknown   bool                         // the chain has a step of which nothing is known
}

var makers = map[effects.Signal]string{
	effects.Picture: "a generator or a renderer", effects.Volume: "a volume generator",
	effects.Particles: "an emitter", effects.MeshSignal: "a mesh loader",
}

// volumeSize is the uniform that a volume's generator sets for its whole chain.
const volumeSize = "volumeSize"

func (im *importer) checkStage(ch *chain, n *draft) {
	s, t, name := &ch.stages, im.traits.of(n.def), n.Effect.Func()
	if !s.unknown && !n.Bypass && ch.begun && !n.def.IsStarter() {
		need := n.def.Ports()[0].Signal
		if !s.made[need] {
			im.warnf(n.at, codeStage, "put "+makers[need]+" before it", "the chain has no %s for %s", need, name)
		}
	}
	if _, set := n.Values[volumeSize]; set && s.generated && t.takes[effects.Volume] {
		im.warnf(n.at, codeIgnored, "set it on the generator", "%s of %s is ignored: the volume's generator decides", volumeSize, name)
	}
	s.generated = s.generated || t.makes[effects.Volume]
	for signal, makes := range append(t.makes[:], t.startsStream, t.makesMesh) {
		s.made[signal] = s.made[signal] || makes
	}
}

// checkShared warns of a step that fills a shared texture which no step of its chain reads, as the
// end of a loop does when the loop has no beginning.
func (im *importer) checkShared(ch *chain) {
	if ch.stages.unknown {
		return
	}
	var read []string
	for _, n := range ch.nodes {
		for _, name := range im.traits.of(n.def).reads {
			if !slices.Contains(read, name) {
				read = append(read, name)
			}
		}
	}
	for _, n := range ch.nodes {
		for _, name := range im.traits.of(n.def).writes {
			if _, own := n.def.Texture(name); !own && !n.Bypass && !effects.InStream(name) && !slices.Contains(read, name) {
				im.warnf(n.at, codeStage, "add the effect that it is paired with", "%s fills %s, which nothing in its chain reads", n.Effect.Func(), name)
			}
		}
	}
}
