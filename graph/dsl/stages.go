package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
)

// stages records what the steps of a chain have made so far, to warn of one that lacks its input.
type stages struct {
	picture, volume, particles, mesh bool
	generated                        bool // the volume was made in this chain, which fixes its size
	unknown                          bool // the chain has a step of which nothing is known
}

// volumeSize is the uniform that a volume's generator sets for its whole chain.
const volumeSize = "volumeSize"

func (im *importer) checkStage(ch *chain, n *draft) {
	s, t, name := &ch.stages, im.traits.of(n.def), n.Effect.Func()
	if !s.unknown && !n.Bypass && ch.begun && !n.def.IsStarter() {
		need := n.def.Ports()[0].Signal
		if !map[effects.Signal]bool{effects.Picture: s.picture, effects.Volume: s.volume, effects.Particles: s.particles, effects.MeshSignal: s.mesh}[need] {
			hint := "put an effect that makes one before it"
			if need == effects.Particles {
				hint = "put an emitter before it"
			}
			im.warnf(n.at, codeStage, hint, "%s takes %s, and its chain has none", name, need)
		}
	}
	if _, set := n.Values[volumeSize]; set && s.generated && t.takesVolume {
		im.warnf(n.at, codeIgnored, "set it on the generator", "%s of %s is ignored: the volume's generator decides", volumeSize, name)
	}
	s.picture = s.picture || t.makesPicture || t.loadsMesh
	s.volume, s.generated = s.volume || t.makesVolume, s.generated || t.makesVolume
	s.particles, s.mesh = s.particles || t.startsStream, s.mesh || t.loadsMesh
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
