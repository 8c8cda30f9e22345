package project

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library/author"
)

// PackedProgram is the name of the program that Pack writes.
const PackedProgram = "program" + ProgramExt

// Pack writes a project for Noisemaker into a folder that is new or empty. The folder gets PackedProgram, and a
// Portable zip of each effect that Noisemaker lacks. Pack returns the names of the files, and a warning for each way in
// which Noisemaker will draw another picture. A fault in the project is a diag.List, and then nothing is written.
func Pack(p *Project, dir string) (files []string, findings diag.List, err error) {
	k := packer{Project: p, cat: p.Library.Catalog(), files: map[string][]byte{}}
	if err = k.pack(filepath.Join(dir, PackedProgram)); err != nil {
		if faults, ok := errors.AsType[diag.List](err); ok {
			faults.Place(p.Path)
		}
		return nil, nil, err
	}
	k.findings.Place(p.Path)
	if files, err = writeFolder(dir, k.files); err != nil {
		return nil, nil, fmt.Errorf("cannot pack into %s: %w", dir, diag.WithoutPath(err))
	}
	return files, k.findings, nil
}

// packer is the state of one Pack.
type packer struct {
	*Project
	cat      *effects.Catalog
	flat     *graph.Document // the nodes that draw the output, with no components
	sampler  *graph.Sampler
	packed   []packedEffect
	files    map[string][]byte
	findings diag.List
	warned   map[diag.Diagnostic]bool // the findings about nodes
	risks    map[*effects.Definition]*chainRisks

	depthSize  author.Size
	onlyWebGPU []string // the nodes that WebGL2 cannot run
}

// packedEffect is an effect as it has been packed for one use.
type packedEffect struct {
	original effects.ID
	use      author.Use
	*author.Adapted
}

func (k *packer) pack(path string) error {
	order, err := k.flatten()
	if err != nil {
		return diag.List{graph.DiagnosticOf(err)}
	}
	if len(order) == 0 {
		return diag.List{diag.Errorf(diag.Span{}, "no-output", "the project has no output to pack")}
	}
	k.checkSettings()
	k.findDepthSize(order)
	exported := *k.flat
	exported.Nodes = maps.Clone(k.flat.Nodes)
	exported.Libraries = nil
	for _, n := range order {
		if exported.Nodes[n.ID], err = k.packNode(n); err != nil {
			return err
		}
	}
	defs := slices.Clone(k.cat.Base().All())
	for _, effect := range k.packed {
		if effect.Definition != nil {
			defs = append(defs, effect.Definition)
			k.files[effect.Definition.ID.Func()+".zip"] = effect.Zip
		}
	}
	text, findings := dsl.ExportFile(path, &exported, effects.NewCatalog(defs, nil))
	if err := findings.Err(); err != nil {
		return err
	}
	k.files[PackedProgram] = []byte(text)
	k.findings.Add(dsl.Differences(findings)...)
	k.noteBackEnd()
	return nil
}

// flatten sets k.flat, and returns the nodes that are wired to its output, with each after its inputs.
func (k *packer) flatten() ([]*graph.Node, error) {
	flat, err := k.Doc.Flattened(k.cat)
	if err != nil {
		return nil, err
	}
	if k.flat, err = flat.Pruned(k.cat); err != nil {
		return nil, err
	}
	k.cat = k.flat.Catalog(k.cat)
	k.sampler = k.flat.Sampler(k.cat)
	return k.flat.Order(k.flat.Output)
}

// packNode packs a node's effect if Noisemaker lacks it, and returns the node that the program has in its place.
func (k *packer) packNode(n *graph.Node) (*graph.Node, error) {
	if n.Effect == graph.Relay {
		return n, nil
	}
	def, ok := k.cat.Lookup(n.Effect)
	if faults := k.cat.Faults(n.Effect); faults != nil {
		return nil, faults
	}
	if !ok {
		fault := diag.Errorf(n.Span, "missing-effect", "%s needs the effect %s, which is missing", n.ID, n.Effect)
		return nil, diag.List{fault.WithHint("add the folder that holds it with --library")}
	}
	next := new(*n)
	next.Values = maps.Clone(n.Values)
	next.Drivers = maps.Clone(n.Drivers)
	k.checkNode(n, def)
	k.fitTextures(next, def)
	if k.isNoisemakers(n.Effect) {
		if err := validate.Shaders(def).Err(); err != nil {
			return nil, err
		}
		k.checkOwnEffect(n, def)
		k.checkChain(n, def)
		return next, nil
	}
	effect, err := k.effectFor(def, k.useOf(n, def))
	if err != nil {
		return nil, err
	}
	for _, d := range effect.Differences {
		switch {
		case d.Fatal:
			k.warn(n, "%s, so the program bypasses it", d.Text)
		case effect.Runs():
			k.warn(n, "%s", d.Text)
		}
	}
	if effect.Runs() {
		k.checkChain(n, def)
	}
	if effect.OnlyWebGPU {
		k.onlyWebGPU = append(k.onlyWebGPU, string(n.ID))
	}
	return withEffect(next, effect.Adapted), nil
}

// withEffect changes a copy of a node to call a packed effect, and drops what that effect has no parameter for.
func withEffect(n *graph.Node, effect *author.Adapted) *graph.Node {
	def := effect.Definition
	if def == nil {
		def = &effects.Definition{ID: graph.Relay}
	}
	lacks := func(name string) bool {
		p, has := def.Param(name)
		return !has || p.Type == effects.TypeFile
	}
	isSwitch := n.Effect == effects.SwitchID
	n.Effect = def.ID
	n.Bypass = n.Bypass || !effect.Runs() && def.ID != graph.Relay
	maps.DeleteFunc(n.Values, func(name string, _ effects.Value) bool { return lacks(name) })
	maps.DeleteFunc(n.Drivers, func(target graph.Target, _ expr.Expr) bool { return lacks(target.Param) })
	n.Inputs = maps.Clone(n.Inputs)
	maps.DeleteFunc(n.Inputs, func(port string, _ graph.Wire) bool {
		return port != effects.MainPort && (!effect.Runs() || isSwitch && lacks(port))
	})
	return n
}

// effectFor returns an effect as it is packed for a use. It packs the effect unless an earlier node had that use.
func (k *packer) effectFor(def *effects.Definition, use author.Use) (packedEffect, error) {
	for _, effect := range k.packed {
		if effect.original == def.ID && reflect.DeepEqual(effect.use, use) {
			return effect, nil
		}
	}
	// Some disks ignore case in the names of files.
	fn := def.ID.Func()
	isTaken := func(e packedEffect) bool { return e.Definition != nil && strings.EqualFold(e.Definition.ID.Func(), fn) }
	for number := 2; slices.ContainsFunc(k.packed, isTaken); number++ {
		fn = def.ID.Func() + strconv.Itoa(number)
	}
	origin, _ := k.Library.Origin(def.ID) // Only an effect that is written in Go has none, and it needs none.
	adapted, err := author.Adapt(author.Original{Origin: origin, Definition: def}, fn, use)
	if err != nil {
		return packedEffect{}, err
	}
	k.packed = append(k.packed, packedEffect{def.ID, use, adapted})
	return k.packed[len(k.packed)-1], nil
}

// writeFolder writes files into a folder that is new or empty, and returns their names. After an error, the folder
// is as it was.
func writeFolder(dir string, files map[string][]byte) ([]string, error) {
	isNew, err := ensureEmptyFolder(dir)
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(files))
	for i, name := range names {
		err := atomicfile.WriteBytes(filepath.Join(dir, name), files[name])
		if err == nil {
			continue
		}
		for _, written := range names[:i] {
			_ = os.Remove(filepath.Join(dir, written)) // Only the first error is reported.
		}
		if isNew {
			_ = os.Remove(dir)
		}
		return nil, err
	}
	return names, nil
}
