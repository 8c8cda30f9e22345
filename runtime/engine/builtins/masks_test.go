package builtins

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

const invertComponent = `@component(id: "user.invert") { search filter, io input(name: "in").negative().write(o0) }`

func TestAMaskAndAMixGiveAShareOfTheEffect(t *testing.T) {
	f := newFixture(t)
	const mask = "_mask: flatColor(color: [0.5, 0.25, 0])"
	for arguments, want := range map[string]float64{
		"_mix: 0":                    0,
		"_mix: 0.25":                 0.25,
		mask + ", _maskChannel: red": 0.5,
		mask + ", _maskChannel: green, _maskInvert: true":  0.75,
		mask + ", _maskChannel: red, _mix: 0.5":            0.25,
		"_mix: 0.5, _maskChannel: blue, _maskInvert: true": 0.5,
	} {
		for _, filter := range []string{"negative", "invert"} {
			chain := invertComponent + "flatColor(color: #000)." + filter + "(" + arguments + ")"
			if got := float64(f.draw(chain, 4, 4, 0).Pix[0]) / 255; got < want-0.005 || got > want+0.005 {
				t.Errorf("%s(%s) gives %.3f, want %v", filter, arguments, got, want)
			}
		}
	}
}

func TestMasksAndLayersKeepTheirPicturesInEveryForm(t *testing.T) {
	const frame = 3
	f := newFixture(t)
	for _, chain := range []string{
		"checker(scale: 3).negative(_mask: colorRamp(), _mix: 0.7, _maskInvert: true).levels(gamma: 2)",
		"sdfShape(speed: 2).trails(_mix: osc(type: sine, offset: 0.3))",
		`colorRamp().negative(_mix: 0.2) @set(_mix: expr("value + seconds / 2"))
			.levels() @set(gamma: expr("negative1._mix * 3"))`,
		invertComponent + "colorRamp().invert(_mask: sdfShape(), _mix: 0.5).blend(tex: read(o0), opacity: 0.5)",
		`colorRamp().layers(layer1: checker(scale: 3), mode1: difference, zoom1: 0.5, mask1: sdfShape(),
			maskInvert1: true, layer3: sdfShape(), opacity3: osc(type: sine, offset: 0.3), moveX3: 20,
			layer4: checker(), visible4: false, _mix: 0.9)`,
	} {
		doc := f.document(chain, 24, 16)
		want := testImage{f.Play(doc, frame)}
		data, _ := store.Marshal("", doc)
		saved, _ := store.Unmarshal("", data)
		text, _ := dsl.Export(doc, f.Catalog)
		flat := regexp.MustCompile(`(?m)^//weft\|.*`).ReplaceAllString(text, "")
		if !strings.Contains(string(data), `"weft": 2`) || regexp.MustCompile(`_m|layers\(`).MatchString(flat) {
			t.Errorf("an older Weft or another host would misread one of these:\n%s\n%s", data, flat)
		}
		pruned, _ := doc.Pruned(f.Catalog)
		made, err := graph.MakeComponent{Catalog: f.Catalog, Nodes: []graph.NodeID{doc.Output}}.Apply(doc)
		if err != nil {
			t.Fatal(err)
		}
		for name, form := range map[string]*graph.Document{
			"saved":    saved,
			"pruned":   pruned,
			"nested":   made,
			"DSL":      enginetest.Import(t, f.Catalog, text, 24, 16),
			"flat DSL": enginetest.Import(t, f.Catalog, flat, 24, 16),
		} {
			if _, most := want.diff(testImage{f.Play(form, frame)}); most > 1 {
				t.Errorf("the %s form differs by up to %v:\n%s", name, most, text)
			}
		}
	}
}

func TestLayersEqualBlendsOfTransforms(t *testing.T) {
	f := newFixture(t)
	doc := f.document("colorRamp().layers(layer1: checker(), mode1: difference, angle1: 20, "+
		"layer2: sdfShape(), opacity2: 0.5, mask2: checker(scale: 2), moveX2: 30)", 24, 16)
	const lower = ".blend(tex: checker().transform(angle: 20), mode: difference)"
	const upper = ".blend(tex: sdfShape().mask(tex: checker(scale: 2)).transform(moveX: 30), opacity: 0.5)"
	for chain, edit := range map[string]graph.Edit{
		lower + upper: graph.Batch{},
		upper + lower: graph.MoveLayer{Node: "layers1", From: 2, To: 1},
		upper:         graph.DeleteLayer{Node: "layers1", Layer: 1},
	} {
		edited, err := edit.Apply(doc)
		if err != nil {
			t.Fatal(err)
		}
		if _, most := f.draw("colorRamp()"+chain, 24, 16, 0).diff(testImage{f.Play(edited, 0)}); most > 0 {
			t.Errorf("the layers differ from %s by up to %v", chain, most)
		}
	}
}

func TestWhatMasksAndLayersCost(t *testing.T) {
	f := newFixture(t)
	set := func(doc *graph.Document, node graph.NodeID, param string, value float64) *graph.Document {
		next, _ := graph.SetValue{Node: node, Param: param, Value: effects.Number(value)}.Apply(doc)
		return next
	}
	plain := f.document(invertComponent+"colorRamp().negative().invert().layers(layer1: checker())", 24, 16)
	plainPlan := f.Compile(plain)
	if _, ok := plainPlan.Changes(plain, set(plain, "layers1", "moveX1", 5)); !ok {
		t.Error("the first drag of a layer needs a new plan")
	}
	for _, node := range []graph.NodeID{"negative1", "invert1", "layers1"} {
		if got := f.Compile(set(plain, node, effects.MaskChannelParam, 2)); got.String() != plainPlan.String() {
			t.Errorf("an unused mask on %s changes the plan to\n%s", node, got)
		}
		mixed := set(plain, node, effects.MixParam, 0.5)
		if _, ok := plainPlan.Changes(plain, mixed); ok {
			t.Errorf("a plan with no mask takes a mix for %s", node)
		}
		changes, ok := f.Compile(mixed).Changes(mixed, set(mixed, node, effects.MixParam, 1))
		if !ok || len(changes) != 1 {
			t.Errorf("a drag of the mix of %s gives %d changes, and a new plan is %t", node, len(changes), !ok)
		}
	}

	masked := f.document("colorRamp().negative(_mask: checker(), _mix: 0.5)", 24, 16)
	tuned, _ := new(plan.Planner).Compile(masked, f.Catalog, plan.Options{Tune: &plan.Tuning{}})
	if !strings.Contains(tuned.String(), "negative1+negative1/") {
		t.Errorf("the mask is not fused with its filter:\n%s", tuned)
	}
}

func TestLayersHaveTheModesOfBlend(t *testing.T) {
	cat := newFixture(t).Catalog
	layers, _ := cat.Lookup(effects.LayersID)
	blend, _ := cat.Lookup("mixer.blend")
	ours, _ := layers.Param(effects.LayerMode.Of(1))
	theirs, _ := blend.Param("mode")
	if diff := cmp.Diff(theirs.Choices, ours.Choices); diff != "" {
		t.Error(diff)
	}
}

func TestLayersWithDefaultValuesFlatten(t *testing.T) {
	f := newFixture(t)
	doc := f.document("checker().layers(layer1: sdfShape(), layer2: stripes(), opacity1: 0.5)", 16, 16)
	flat, err := doc.Flattened(f.Catalog)
	if err != nil {
		t.Fatal(err)
	}
	for id, n := range flat.Nodes {
		if len(n.Drivers) > 0 {
			t.Errorf("%s is left with the drivers %v", id, n.Drivers)
		}
	}
	if _, most := (testImage{f.Play(doc, 0)}).diff(testImage{f.Play(flat, 0)}); most > 0 {
		t.Errorf("the flat form differs by %v", most)
	}
}
