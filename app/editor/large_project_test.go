package editor

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/store"
)

var benchLibrary = flag.String("library", "", "a folder of more effects for BenchmarkAction")

// largeProject returns a project of about that many nodes. One source feeds every leaf of a tree of blends, and
// there are groups, notes, scenes and a lane of keyframes for every tenth leaf.
func largeProject(tb testing.TB, nodes int) *graph.Document {
	doc := graph.New()
	doc.Groups = map[graph.GroupID]graph.Group{}
	doc.Notes = map[graph.NoteID]graph.Note{}
	add := func(effect effects.ID, column, row int, inputs map[string]graph.Wire) *graph.Node {
		n := &graph.Node{ID: graph.NodeID(fmt.Sprint(effect.Func(), len(doc.Nodes))), Effect: effect, Inputs: inputs,
			Pos: graph.Point{X: float32(column * 224), Y: float32(row * 200)}}
		doc.Nodes[n.ID] = n
		doc.Output = n.ID
		return n
	}
	source := add("synth.caustics", 0, 0, nil)
	var keys []expr.Keyframe
	for i := range nodes / 4 {
		keys = append(keys, expr.Keyframe{At: float64(i) / float64(nodes/3), Value: float64(i * 7 % 5)})
	}
	var level []*graph.Node
	for i := range nodes / 2 {
		leaf := add("filter.glow", 1+i/40, i%40, map[string]graph.Wire{"in": {From: source.ID}})
		leaf.Group = graph.GroupID(fmt.Sprint("group", i/8))
		doc.Groups[leaf.Group] = graph.Group{Name: "Layers"}
		level = append(level, leaf)
		if i%10 == 0 {
			leaf.Drivers = map[graph.Target]expr.Expr{graph.Whole("intensity"): expr.NewKeyframes(keys...)}
			doc.Notes[graph.NoteID(fmt.Sprint("note", i))] = graph.Note{Text: "About layer " + string(leaf.ID),
				Pos: graph.Point{X: -300, Y: float32(i * 8)}}
		}
	}
	for i := 0; len(level) > 1; i++ {
		inputs := map[string]graph.Wire{"in": {From: level[0].ID}, "tex": {From: level[1].ID}}
		level = append(level[2:], add("mixer.blend", 2+nodes/80+i/40, i%40, inputs))
	}
	storeScene := graph.Batch{Edits: []graph.Edit{graph.SetScene{ID: "scene1"}, graph.StoreScene{ID: "scene1"}}}
	doc, err := storeScene.Apply(doc)
	check(tb, err)
	return doc
}

// openLargeProject opens a largeProject. It also gives the shader of user.turn ten lines for each node.
func openLargeProject(tb testing.TB, nodes int) *harness {
	dir := workspace(tb, chain)
	check(tb, store.Save(filepath.Join(dir, "large.weft"), largeProject(tb, nodes)))
	shader := filepath.Join(dir, "effects/turn/wgsl/turn.wgsl")
	write(tb, shader, read(shader)+strings.Repeat("// const spare = vec2f(0.5, 1.0) * 2.0;\n", 10*nodes))
	libraries := []string{filepath.Join(dir, "effects")}
	if *benchLibrary != "" {
		libraries = append(libraries, *benchLibrary)
	}
	return open(tb, dir, "large.weft", libraries...)
}
