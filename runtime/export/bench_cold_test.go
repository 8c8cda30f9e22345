package export

import (
	"fmt"
	"io"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
)

// BenchmarkColdStill times one picture of a large graph, untuned and tuned, by an engine whose caches are empty.
func BenchmarkColdStill(b *testing.B) {
	cat := enginetest.Catalog(b)
	for _, nodes := range []int{200, 2000} {
		doc := enginetest.Import(b, cat, enginetest.LargeProgram(cat, nodes), 320, 180)
		for _, tuned := range []bool{false, true} {
			b.Run(fmt.Sprintf("nodes=%d/tuned=%v", nodes, tuned), func(b *testing.B) {
				for b.Loop() {
					b.Setenv("XDG_CACHE_HOME", b.TempDir()) // Weft and Mesa both keep their caches there.
					job := Job{Doc: doc, Catalog: cat, Stream: io.Discard, Frames: &Range{0, 0}, NoOptimize: !tuned}
					if err := Run(b.Context(), job); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
