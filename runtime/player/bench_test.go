package player

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// BenchmarkPlaying reports what a frame of the default example takes the editor once it has been tuned,
// from asking the engine to holding the viewer's pixels.
func BenchmarkPlaying(b *testing.B) {
	cat := enginetest.Catalog(b)
	_, text := examples.Default()
	for _, thumbnails := range []bool{false, true} {
		b.Run(fmt.Sprintf("thumbnails=%v", thumbnails), func(b *testing.B) {
			request := Request{Doc: enginetest.Import(b, cat, text, 1280, 720), Catalog: cat}
			request.Viewer.Size = image.Pt(640, 360)
			request.Thumbnails.Size = image.Pt(160, 90)
			if thumbnails {
				request.Thumbnails.Nodes = request.Doc.IDs()
			}
			frames := make(chan struct{}, 1)
			p := New(func() { signal(frames) })
			defer p.Close()
			p.Update(request)
			<-frames
			for general := p.Status().Passes; p.Status().Passes == general; <-frames {
				if err := p.Status().Err; err != nil {
					b.Fatal(err)
				}
			}
			for range 20 { // FrameTime is smoothed
				<-frames
			}
			var total time.Duration
			for b.Loop() {
				<-frames
				total += p.Status().FrameTime
			}
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "ms/frame")
			b.ReportMetric(0, "ns/op")
		})
	}
}
