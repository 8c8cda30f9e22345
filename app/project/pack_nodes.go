package project

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/library/author"
	"github.com/weft/weft/runtime/media"
)

// This file finds what each node needs of its packed effect, and what of a node Noisemaker cannot do.

const (
	codeDiffers = "differs"
	// maxBrowserTexture is the largest side of a texture on Noisemaker's WebGPU device, which has the default limits.
	maxBrowserTexture = 8192
	// stopsTolerance is well below one step of an 8-bit picture.
	stopsTolerance = 1.0 / 4096
)

// warn reports a difference. The message begins with the node's ID.
func (k *packer) warn(n *graph.Node, format string, args ...any) {
	warning := diag.Warningf(n.Span, codeDiffers, "%s %s", n.ID, fmt.Sprintf(format, args...))
	warning.Node = string(n.ID)
	if !k.warned[warning] {
		nilmap.Put(&k.warned, warning, true)
		k.findings.Add(warning)
	}
}

// checkSettings warns of the project's own settings that change the picture.
func (k *packer) checkSettings() {
	if k.flat.Tone != (effects.Tone{}) {
		k.findings.Add(diag.Warningf(diag.Span{}, codeDiffers, "Noisemaker has no tone curve and no exposure"))
	}
	if k.flat.Loop != graph.DefaultLoop {
		warning := diag.Warningf(diag.Span{}, codeDiffers,
			"the loop lasts %v seconds, and Noisemaker's lasts %d", k.flat.Loop, graph.DefaultLoop)
		k.findings.Add(warning.WithHint("set the length of the loop there"))
	}
}

func (k *packer) noteBackEnd() {
	if k.onlyWebGPU != nil {
		message := "Noisemaker needs its WebGPU back end for " + strings.Join(k.onlyWebGPU, ", ")
		k.findings.Add(diag.Diagnostic{Severity: diag.Note, Code: "needs", Message: message})
	}
}

// checkNode warns of what a node has beside its effect.
func (k *packer) checkNode(n *graph.Node, def *effects.Definition) {
	if n.Active != (graph.Interval{}) {
		k.warn(n, "has a span, but is always active in Noisemaker")
	}
	if n.LaunchesClips() {
		k.warn(n, "has only four inputs in Noisemaker, and no quantising, transition or restart")
	}
	switch n.Resolution.Mode {
	case graph.AutomaticSize, graph.ProjectSize:
	case graph.InputSize:
		if before := k.flat.Nodes[n.Inputs[effects.MainPort].From]; k.isTransform(n) && k.isTransform(before) {
			k.warn(n, "resamples once together with %s, but after it in Noisemaker", before.ID)
		}
	default:
		k.warn(n, "has its own resolution, but has that of the screen in Noisemaker")
	}
	for i := range def.Params {
		p := &def.Params[i]
		reads := k.sampler.Reads(n.ID, p.Name)
		mapping, isMapping := n.Drivers[graph.Whole(p.Name)].(expr.Mapping)
		if isMapping && mapping.IsRecent() {
			k.warn(n, "moves %s with a driver that only a recent Noisemaker has", p.Name)
		}
		switch {
		case reads == 0:
		case p.IsSpeed():
			k.warn(n, "adds up %s over time, but Noisemaker multiplies the time by it", p.Name)
		case p.Type.IsCompound() || p.Define != "" || author.IsFixed(def, p) && !k.isNoisemakers(def.ID):
			k.warn(n, "moves %s, which stays as it is at the start in Noisemaker", p.Name)
		case reads.Has(expr.OnSound) && k.flat.Audio != "":
			k.warn(n, "moves %s with the audio file, but with the sound input in Noisemaker", p.Name)
		}
	}
}

// isTransform reports whether a node, which may be nil, only moves its input.
func (k *packer) isTransform(n *graph.Node) bool {
	if n == nil {
		return false
	}
	def, ok := k.cat.Lookup(n.Effect)
	return ok && def.OnlyWarps()
}

// findDepthSize chooses the one size at which the program tests depth. That is the size of the last node that does,
// unless one of Noisemaker's own effects does, because those cannot be changed.
func (k *packer) findDepthSize(order []*graph.Node) {
	for _, n := range order {
		def, ok := k.cat.Lookup(n.Effect)
		if !ok {
			continue
		}
		if size, testsDepth := author.DepthSize(def); testsDepth {
			k.depthSize = size
			if k.isNoisemakers(def.ID) {
				return
			}
		}
	}
}

// checkOwnEffect warns of what a node of one of Noisemaker's own effects gets from Weft.
func (k *packer) checkOwnEffect(n *graph.Node, def *effects.Definition) {
	if source := k.meshSource(n, def); source != nil && source.ExternalMesh == "" {
		k.warn(n, "reads the mesh of %s, but in Noisemaker only a mesh from a file", source.ID)
	}
	for name, v := range n.Values {
		if v.Kind == effects.FileKind && v.Text != "" {
			k.warn(n, "shows a file as its %s, which must be loaded in Noisemaker by hand", name)
		}
	}
}

// fitTextures lowers each value of a node, which must be a copy, that makes a texture too large for a browser.
func (k *packer) fitTextures(n *graph.Node, def *effects.Definition) {
	for _, t := range def.Textures {
		for _, side := range []effects.Dimension{t.Width, t.Height} {
			p, ok := def.ParamFor(side.Uniform)
			if !ok || side.Kind != effects.ParamSize || side.Resolve(0, n.Value(p)) <= maxBrowserTexture {
				continue
			}
			var fitting effects.Value
			for _, v := range append(choiceValues(p), p.Default) {
				if side.Resolve(0, v) <= maxBrowserTexture && v.Num > fitting.Num {
					fitting = v
				}
			}
			k.warn(n, "needs a texture of %d pixels on one side, and a browser allows %d, so its %s is %v there",
				side.Resolve(0, n.Value(p)), maxBrowserTexture, p.Name, fitting.Num)
			nilmap.Put(&n.Values, p.Name, effects.Number(fitting.Num))
		}
	}
}

func choiceValues(p *effects.Param) (values []effects.Value) {
	for _, choice := range p.Choices {
		values = append(values, choice.Value)
	}
	return values
}

// useOf returns what a node needs of its effect.
func (k *packer) useOf(n *graph.Node, def *effects.Definition) author.Use {
	use := author.Use{LoopSeconds: k.flat.Loop}
	for i := range def.Params {
		p := &def.Params[i]
		v := n.Value(p)
		driver := n.Drivers[graph.Whole(p.Name)]
		if driver != nil && expr.NeedsBuilder(driver) {
			v = k.sampler.Value(n.ID, p.Name, 0)
		} else if driver != nil {
			continue // The range must stay, because the driver moves within it.
		}
		switch {
		case p.Type.IsCompound() && def.Reads(p.Name):
			nilmap.Put(&use.Tables, p.Name, k.tableOf(p, v))
		case author.BuildsIn(def, p, v):
			nilmap.Put(&use.Values, p.Name, v)
		}
	}
	if _, testsDepth := author.DepthSize(def); testsDepth {
		use.DepthSize = k.depthSize
	}
	if author.KeepsState(def) {
		use.Instance = k.earlierUses(n, def)
	}
	if source := k.meshSource(n, def); source != nil {
		use.LoadedMesh = source.ExternalMesh != ""
	}
	return use
}

// tableOf returns the texture that the engine would fill with a curve, a gradient or a path.
func (k *packer) tableOf(p *effects.Param, v effects.Value) author.Table {
	if v.Kind != p.Default.Kind {
		v = p.Default
	}
	source := media.StopsFeed
	table := author.Table{Tolerance: stopsTolerance}
	if p.Type == effects.TypePath {
		source = media.PathFeed(image.Pt(k.flat.Width, k.flat.Height))
		table.Tolerance = 0
	}
	texels := source.ValueTexels(v)
	table.Width = source.Width
	table.Texels = make([][4]float32, len(texels)/binary.Size([4]float32{}))
	_, _ = binary.Decode(texels, binary.NativeEndian, table.Texels) // The lengths agree.
	return table
}

// isNoisemakers reports whether an effect comes from a copy of Noisemaker, whose manifest then lists it.
func (k *packer) isNoisemakers(id effects.ID) bool {
	origin, ok := k.Library.Origin(id)
	if !ok || origin.Job.Builtin || origin.Job.IsFile() {
		return false
	}
	folder := filepath.Join(origin.Job.Root, filepath.FromSlash(origin.Job.Dir()))
	namespace := filepath.Dir(folder)
	var manifest map[string]json.RawMessage
	data, err := os.ReadFile(filepath.Join(filepath.Dir(namespace), "manifest.json"))
	if err != nil || json.Unmarshal(data, &manifest) != nil {
		return false
	}
	return manifest[filepath.Base(namespace)+"/"+filepath.Base(folder)] != nil
}
