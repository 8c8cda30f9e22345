package cli

import "testing"

func TestPackingKeepsDrawsAndConstants(t *testing.T) {
	const page = "docs/authors/pipelines.md"
	archive := "-- cube/definition.js --\n" + codeBlocks(t, page, "js")[0] +
		"-- cube/main.wgsl --\n" + codeBlocks(t, page, "wgsl")[0] + `-- half.js --
passes: [{ program: "main", constants: { RED: 0.5 }, outputs: { color: "outputTex" } }],
-- half/main.wgsl --
override RED = 1.0;
@fragment fn main() -> @location(0) vec4f { return vec4f(RED, 0.0, 0.0, 1.0); }
`
	for folder, effect := range map[string]string{"cube": "shadowedCube", "half": "half"} {
		t.Run(folder, func(t *testing.T) {
			inWorkspace(t, archive, effect+"().write(o0)")
			status, _, stderr := weft("pack fx/" + folder + " -o packed.zip")
			if status != exitOK || (stderr != "") != (folder == "cube") {
				t.Fatalf("status %d; only an effect that Noisemaker cannot run should warn:\n%s", status, stderr)
			}
			succeed(t, "render a.dsl --size 32x32 --library fx -o want.png")
			succeed(t, "render a.dsl --size 32x32 --library packed.zip -o got.png")
			if d := largestDifference(readPNG(t, "got.png"), readPNG(t, "want.png")); d > 0 {
				t.Errorf("the pictures are %d apart", d)
			}
		})
	}
}
