package player

import (
	"image"
	"testing"

	"github.com/weft/weft/runtime/view"
)

func TestBuffersAreReadAtTheirPasses(t *testing.T) {
	r := newRig(t, `-- tally/definition.js --
export default {
  name: 'Tally',
  buffers: { state: { size: 8 + 20 * 16, usage: ['storage'] } },
  passes: [
    { program: 'main', entryPoint: 'fill', threads: [20] },
    { program: 'main', entryPoint: 'double', threads: [20] },
    { program: 'main', entryPoint: 'show', buffers: { seen: 'state' }, outputs: { color: 'outputTex' } },
  ],
}
-- tally/main.wgsl --
struct Item { place: vec2f, rank: i32 }
struct State { count: u32, items: array<Item> }
@group(0) @binding(0) var<storage, read_write> state: State;
@group(0) @binding(1) var<storage> seen: State;
@compute @workgroup_size(1) fn fill(@builtin(global_invocation_id) id: vec3u) {
  state.count = 20;
  state.items[id.x] = Item(vec2f(0, f32(id.x) / 2), -i32(id.x));
}
@compute @workgroup_size(1) fn double(@builtin(global_invocation_id) id: vec3u) { state.items[id.x].rank *= 2; }
@fragment fn show() -> @location(0) vec4f { return vec4f(f32(seen.count)); }
`, "tally().write(o0)")
	r.request.Passes = view.Passes{
		Node: "tally1", Size: image.Pt(2, 2), FirstRow: 99,
		Enlarged: view.PassTexture{Pass: 2, Written: true}, EnlargedSize: image.Pt(16, 16),
	}
	r.Update(r.request)
	passes := r.await("the passes", func(s Status) bool { return len(s.Inspected) == 3 }).Inspected
	for i, rank := range []float64{-15, -30, -30} {
		head := passes[i].Buffers[0]
		items := passes[i].Buffers[1]
		if count := head.Value(0, head.Table.Columns[0], 0); count != 20 || items.Written != (i < 2) {
			t.Errorf("pass %d has the count %v, and %+v", i, count, items)
		}
		columns := items.Table.Columns
		isLastRows := items.Table.Rows == 20 && items.First == 14 && items.RowsRead() == view.TableRows
		if !isLastRows || items.Value(1, columns[0], 1) != 7.5 || items.Value(1, columns[1], 0) != rank {
			t.Errorf("pass %d has %+v, want the rank %v in row 15", i, items, rank)
		}
	}
	if size := passes[2].Outputs[0].Picture.Rect.Size(); size.X != 16 {
		t.Errorf("the enlarged texture is %v", size)
	}
}
