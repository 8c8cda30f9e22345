package engine

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// This file does value numbering on the passes of a frame. It gives everything that a pass leaves in a texture a hash
// of all that went into it: the pipelines, the uniforms and the hashes of the inputs. Equal hashes mean equal pictures,
// in any frame of any plan.

// contentHash identifies contents. It is unknownContents if they depend on something that has no hash.
type contentHash uint64

const unknownContents contentHash = 0

var hashSeed = maphash.MakeSeed()

// with returns the hash of h followed by a number.
func (h contentHash) with(n uint64) contentHash {
	if h == unknownContents {
		return unknownContents
	}
	return max(contentHash(maphash.Comparable(hashSeed, [2]uint64{uint64(h), n})), 1)
}

// withInput is with for a hash that may itself be unknown.
func (h contentHash) withInput(input contentHash) contentHash {
	if input == unknownContents {
		return unknownContents
	}
	return h.with(uint64(input))
}

func hashBytes(data []byte) contentHash { return max(contentHash(maphash.Bytes(hashSeed, data)), 1) }

func hashOf[T comparable](value T) contentHash {
	return max(contentHash(maphash.Comparable(hashSeed, value)), 1)
}

// dataflow is the graph of the passes of a loaded plan, and of the results that they hand to each other in one frame.
type dataflow struct {
	passes  []flowPass
	results []result
	fixed   []contentHash // by texture: the hash of its plan.Texture.Texels, if it has any

	mostlyUnchanged bool // See Result.Unchanged.

	// These three follow the frame from pass to pass.
	textures  []contentHash
	buffers   []contentHash
	producers []int // by texture: the index of the result that it holds, or noResult
}

const noResult = -1

// flowPass is one pass in a dataflow.
type flowPass struct {
	plan.Footprint
	signature contentHash // of its pipelines and its plan.Signer.Signature
	identity  contentHash // of that and its node, which finds the same pass in another plan
	// hasEffects is set if it does more than write transient textures, so that it can never be left out.
	hasEffects bool

	// The rest belongs to one frame.
	scheduled   bool // It would run if nothing were kept.
	runs        bool
	hash        contentHash
	inputs      []int // the results that it reads
	first, last int   // It leaves the results from first up to, but not including, last.
	upstream    int   // an estimate of the number of passes that it depends on, with itself
}

// result is what one pass leaves in one transient texture.
type result struct {
	hash    contentHash
	pass    int
	texture plan.TextureID
	watched bool // A view or an output shows it.
	needed  bool // Its texture must really hold it.

	restoreFrom, storeTo *keptResult
}

// newDataflow works out the part of a dataflow that is the same in every frame. The passes must have been compiled.
func newDataflow(l *loadedPlan) *dataflow {
	p := l.plan
	flow := &dataflow{
		passes:    make([]flowPass, len(p.Passes)),
		fixed:     make([]contentHash, len(p.Textures)),
		textures:  make([]contentHash, len(p.Textures)),
		buffers:   make([]contentHash, len(p.Buffers)),
		producers: make([]int, len(p.Textures)),
	}
	signer := plan.NewSigner()
	for i := range p.Passes {
		planned := &p.Passes[i]
		fp := &flow.passes[i]
		fp.Footprint = p.FootprintOf(planned)
		fp.signature = hashBytes(signer.Signature(p, planned, fp.Footprint))
		for _, st := range l.passes[i] {
			fp.signature = fp.signature.with(st.pipeline.serial)
		}
		fp.identity = fp.signature.withInput(hashOf(p.Nodes[planned.Node].Path))
		fp.hasEffects = hasEffects(p, planned, fp.Footprint)
	}
	for i, t := range p.Textures {
		if t.Texels != nil && !t.Written {
			flow.fixed[i] = hashBytes(pass.Bytes(t.Texels))
		}
	}
	return flow
}

func hasEffects(p *plan.Plan, pass *plan.Pass, f plan.Footprint) bool {
	for step := range pass.Steps() {
		if !step.HasShader() {
			return true
		}
	}
	last := pass
	if len(pass.After) > 0 {
		last = &pass.After[len(pass.After)-1]
	}
	opening, _ := pass.Work.(*plan.Draw)
	closing, _ := last.Work.(*plan.Draw)
	sharesRenderPass := opening != nil && opening.Continues || closing != nil && closing.Continued
	lasts := func(use plan.TextureUse) bool { return use.Output && !isTransient(&p.Textures[use.ID]) }
	isDeclared := func(use plan.BufferUse) bool { return !p.Buffers[use.ID].Key.IsZero() }
	return sharesRenderPass || pass.Conditional() ||
		slices.ContainsFunc(f.Textures, lasts) || slices.ContainsFunc(f.Buffers, isDeclared)
}

func isTransient(t *plan.Texture) bool { return t.Lifetime == plan.Transient && t.History == 0 }

// canCopy reports whether every adapter can copy a texture of this kind.
func canCopy(desc plan.TextureDesc) bool {
	return desc.Samples == 0 && !effects.HasDepth(desc.Format) && !effects.HasStencil(desc.Format)
}

// trace numbers the results of the frame that has just been started. The passes' scheduled fields must be set.
func (flow *dataflow) trace(l *loadedPlan, watched []plan.Watchpoint) {
	flow.start(l)
	slices.SortFunc(watched, func(a, b plan.Watchpoint) int { return cmp.Compare(a.At, b.At) })
	// A probe changes values and feeds in the middle of the frame, so those of later passes are not known yet.
	firstProbe := len(flow.passes)
	for _, probe := range l.plan.Probes {
		firstProbe = min(firstProbe, l.plan.Outputs[probe.Output].Picture.At)
	}
	uniforms := l.values.Bytes()
	for i := 0; ; i++ {
		for ; len(watched) > 0 && watched[0].At == i; watched = watched[1:] {
			if r := flow.producers[watched[0].Texture]; r != noResult {
				flow.results[r].watched = true
			}
		}
		if i == len(flow.passes) {
			return
		}
		fp := &flow.passes[i]
		fp.inputs = fp.inputs[:0]
		fp.hash = unknownContents
		fp.first = len(flow.results)
		if fp.scheduled {
			if i < firstProbe {
				fp.hash = l.withValues(fp.signature, &l.plan.Passes[i], uniforms)
			}
			flow.readInputs(i)
			flow.writeOutputs(l.plan, i)
		}
		fp.last = len(flow.results)
	}
}

// start finds what the textures and the buffers hold at the start of a frame.
func (flow *dataflow) start(l *loadedPlan) {
	const irrelevant contentHash = 1 // A frame writes these contents before it reads them.
	flow.results = flow.results[:0]
	for i, t := range l.memory.textures {
		flow.producers[i] = noResult
		switch {
		case isTransient(&l.plan.Textures[i]):
			flow.textures[i] = irrelevant
		case flow.fixed[i] != unknownContents:
			flow.textures[i] = flow.fixed[i]
		default:
			flow.textures[i] = t.contents()
		}
	}
	for i, b := range l.plan.Buffers {
		flow.buffers[i] = unknownContents
		if !b.IsState() {
			flow.buffers[i] = hashOf(b.Size).withInput(hashOf(b.Contents))
		}
	}
}

// contents returns the hash of all the sides of a texture, and of which is in front.
func (t *texture) contents() contentHash {
	hash := hashOf(t.swapState)
	for _, side := range t.sides {
		hash = hash.with(uint64(side.Revision())).withInput(hashOf(side.TextureDesc))
	}
	return hash
}

// withValues adds to a hash all the values that a pass takes in this frame.
func (l *loadedPlan) withValues(hash contentHash, pass *plan.Pass, uniforms []byte) contentHash {
	hash = hash.with(uint64(l.values.Runs(pass)))
	for step := range pass.Steps() {
		block := uniforms[step.UniformOffset:][:l.plan.Programs[step.Program].Uniforms.Size]
		hash = hash.withInput(hashBytes(block))
		switch work := step.Work.(type) {
		case *plan.Draw:
			hash = hash.with(uint64(l.values.Vertices(work))).with(uint64(l.values.Instances(work)))
		case *plan.BufferWrite:
			hash = hash.with(uint64(l.values.WriteSize(step)))
		case *plan.GoCall:
			return unknownContents
		}
	}
	return hash
}

// readInputs adds to the hash of a pass those of all that it reads.
func (flow *dataflow) readInputs(index int) {
	fp := &flow.passes[index]
	fp.upstream = 1
	for _, use := range fp.Textures {
		if !use.Input {
			continue
		}
		fp.hash = fp.hash.withInput(flow.textures[use.ID])
		if r := flow.producers[use.ID]; r != noResult {
			fp.inputs = append(fp.inputs, r)
			fp.upstream = min(fp.upstream+flow.passes[flow.results[r].pass].upstream, index+1)
		}
	}
	for _, use := range fp.Buffers {
		fp.hash = fp.hash.withInput(flow.buffers[use.ID])
	}
}

// writeOutputs gives a hash to all that a pass writes, and adds its results.
func (flow *dataflow) writeOutputs(p *plan.Plan, index int) {
	fp := &flow.passes[index]
	for i, use := range fp.Textures {
		if !use.Output {
			continue
		}
		flow.textures[use.ID] = fp.hash.with(uint64(i))
		if isTransient(&p.Textures[use.ID]) {
			flow.producers[use.ID] = len(flow.results)
			flow.results = append(flow.results, result{hash: flow.textures[use.ID], pass: index, texture: use.ID})
		}
	}
	for i, use := range fp.Buffers {
		if use.Output {
			flow.buffers[use.ID] = fp.hash.with(uint64(len(fp.Textures) + i))
		}
	}
}

// outputs returns the results that a pass leaves.
func (flow *dataflow) outputs(index int) []result {
	fp := &flow.passes[index]
	return flow.results[fp.first:fp.last]
}

// prune follows the frame backwards, and finds the passes that must run and the results that must be restored for them.
// The runs field of a pass is already set if that has to run in any case.
func (flow *dataflow) prune(kept map[contentHash]*keptResult) {
	for i := len(flow.passes) - 1; i >= 0; i-- {
		fp := &flow.passes[i]
		outputs := flow.outputs(i)
		for j := range outputs {
			r := &outputs[j]
			r.needed = r.needed || r.watched
			fp.runs = fp.runs || r.needed && kept[r.hash] == nil
		}
		if fp.runs {
			for _, r := range fp.inputs {
				flow.results[r].needed = true
			}
			continue
		}
		for j := range outputs {
			if r := &outputs[j]; r.needed {
				r.restoreFrom = kept[r.hash]
			}
		}
	}
}
