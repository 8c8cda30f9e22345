package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
)

// stages records what the steps of a chain have made so far, to warn of one that lacks its input.
type stages struct {
	made      chain.Signals
	generated bool // the volume was made in this chain, which fixes its size
	unknown   bool // the chain has a step of which nothing is known
}

var makers = map[effects.Signal]string{
	effects.Picture: "a generator or a renderer", effects.Volume: "a volume generator",
	effects.Particles: "an emitter", effects.MeshSignal: "a mesh loader",
}

func (im *importer) checkStage(ch *chainDraft, n *draft) {
	s := &ch.stages
	signature := chain.SignatureOf(n.def)
	name := n.Effect.Func()
	if need := signature.Main; !s.unknown && !n.Bypass && ch.begun && !signature.Starter && !s.made.Has(need) {
		im.warnf(n.at, codeStage, "put "+makers[need]+" before it", "the chain has no %s for %s", need, name)
	}
	if _, set := n.Values[chain.VolumeSize]; set && s.generated && signature.Takes.Has(effects.Volume) {
		const message = "%s of %s is ignored: the volume's generator decides"
		im.warnf(n.at, codeIgnored, "set it on the generator", message, chain.VolumeSize, name)
	}
	s.generated = s.generated || signature.Makes.Has(effects.Volume)
	s.made |= signature.Makes
}

// checkShared warns of a step that fills a shared texture which no step of its chain reads, as the
// end of a loop does when the loop has no beginning.
func (im *importer) checkShared(ch *chainDraft) {
	if ch.stages.unknown {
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
			if _, own := n.def.Texture(name); !own && !n.Bypass && !effects.InStream(name) && !slices.Contains(read, name) {
				im.warnf(n.at, codeStage, "add the effect that it is paired with", "%s fills %s, which nothing in its chain reads", n.Effect.Func(), name)
			}
		}
	}
}
