package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
)

// signalState records the signals that the steps of a chain have made so far. It serves to warn of a step that lacks
// the signal that it needs.
type signalState struct {
	made      chain.Signals
	generated bool // the volume was made in this chain, which fixes its size
	unknown   bool // the chain has a step whose signals are not known
}

// producers names the kind of effect that makes each signal, for hints.
var producers = map[effects.Signal]string{
	effects.Picture:    "a generator or a renderer",
	effects.Volume:     "a volume generator",
	effects.Particles:  "an emitter",
	effects.MeshSignal: "a mesh loader",
	effects.Scene3D:    "a source such as primitive3d",
}

// checkSignals warns if n does not fit the steps before it, and then records the signals that n makes.
func (im *importer) checkSignals(ch *chainState, n *pendingNode) {
	s := &ch.signals
	signature := chain.SignatureOf(n.def)
	name := n.Effect.Func()
	need := signature.Main
	if !s.unknown && !n.Bypass && ch.begun && !signature.Starter && !s.made.Has(need) {
		im.warnf(n.at, codeStage, "put "+producers[need]+" before it", "the chain has no %s for %s", need, name)
	}
	if _, set := n.Values[chain.VolumeSize]; set && s.generated && signature.Takes.Has(effects.Volume) {
		const message = "%s of %s is ignored: the volume's generator decides"
		im.warnf(n.at, codeIgnored, "set it on the generator", message, chain.VolumeSize, name)
	}
	s.generated = s.generated || signature.Makes.Has(effects.Volume)
	s.made |= signature.Makes
	s.unknown = s.unknown || n.def.Interface != nil // A component may make more than it chiefly gives.
}

// checkUnreadTextures warns of a step that writes a shared texture which no step of its chain reads. For example,
// the end of a loop does so if the loop has no beginning.
func (im *importer) checkUnreadTextures(ch *chainState) {
	if ch.signals.unknown {
		return
	}
	var read []string
	for _, n := range ch.nodes {
		for _, name := range chain.SignatureOf(n.def).Reads {
			if !slices.Contains(read, name) {
				read = append(read, name)
			}
		}
	}
	for _, n := range ch.nodes {
		for _, name := range chain.SignatureOf(n.def).Writes {
			_, declared := n.def.Texture(name)
			if !declared && !n.Bypass && !effects.InStream(name) && !slices.Contains(read, name) {
				im.warnf(n.at, codeStage, "add the effect that it is paired with",
					"%s fills %s, which nothing in its chain reads", n.Effect.Func(), name)
			}
		}
	}
}
