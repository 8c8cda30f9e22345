//go:build linux

package editor

import (
	"encoding/binary"
	"flag"
	"fmt"
	"image"
	"image/color"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/edsrzf/mmap-go"
)

var longestFreeze = flag.Duration("freeze", 30*time.Second,
	"how long the show's picture may stand still; the default allows for a busy machine")

// sampleInterval is less than a frame lasts, so that a single bad frame is seen.
const sampleInterval = 5 * time.Millisecond

// The parts of the projector's display during the show. The picture is red and green, but for a blue disc.
var (
	showPicture = image.Rect(0, 45, 480, 315).Add(projector.Min)
	showMiddle  = image.Pt(240, 180).Add(projector.Min)
	showDisc    = image.Rect(-60, -60, 60, 60).Add(showMiddle)   // holds the disc at its largest
	showPatch   = image.Rect(-110, -60, -64, 60).Add(showMiddle) // neither cropped nor under the disc
)

// lit is the least value of a channel that counts as more than black.
const lit = 12

// screenMap reads the X server's pixels where they lie, which costs the server nothing.
type screenMap struct {
	pixels []byte // rows of BGRX
	stride int
}

func mapScreen(tb testing.TB, screen string) screenMap {
	file, err := os.Open(screen)
	check(tb, err)
	defer file.Close()
	xwd, err := mmap.Map(file, mmap.RDONLY, 0)
	check(tb, err)
	tb.Cleanup(func() { _ = xwd.Unmap() })
	const headerSize, bytesPerLine, colors = 0, 12, 19
	field := func(i int) int { return int(binary.BigEndian.Uint32(xwd[4*i:])) }
	return screenMap{xwd[field(headerSize)+12*field(colors):], field(bytesPerLine)}
}

func (m screenMap) at(p image.Point) color.NRGBA {
	bgr := m.pixels[p.Y*m.stride+4*p.X:]
	return color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 0xff}
}

// grid yields every fourth pixel of every fourth row.
func (m screenMap) grid(r image.Rectangle) func(yield func(image.Point, color.NRGBA) bool) {
	return func(yield func(image.Point, color.NRGBA) bool) {
		for y := r.Min.Y; y < r.Max.Y; y += 4 {
			for x := r.Min.X; x < r.Max.X; x += 4 {
				if p := image.Pt(x, y); !yield(p, m.at(p)) {
					return
				}
			}
		}
	}
}

// mean returns the mean red and green of a part of the screen.
func (m screenMap) mean(r image.Rectangle) (red, green float64) {
	n := 0.0
	for _, c := range m.grid(r) {
		red += float64(c.R)
		green += float64(c.G)
		n++
	}
	return red / n, green / n
}

// run counts the pixels of the projector, from a place and in a direction, for which something holds.
func (m screenMap) run(from, step image.Point, holds func(color.NRGBA) bool) (n int) {
	for p := from; p.In(projector) && holds(m.at(p)); p = p.Add(step) {
		n++
	}
	return n
}

// outputReport is what an outputMonitor has seen.
type outputReport struct {
	samples, pictures int
	black, foreign    int // counts of the samples that were black, or had pixels that the show does not draw
	firstForeign      string
	longestStill      time.Duration
}

// faults lists what the projector must never show.
func (r outputReport) faults(freeze time.Duration) (faults []string) {
	if r.black > 0 {
		faults = append(faults, fmt.Sprintf("black in %d samples", r.black))
	}
	if r.foreign > 0 {
		faults = append(faults, fmt.Sprintf("foreign pixels in %d samples, first %s", r.foreign, r.firstForeign))
	}
	if r.longestStill > freeze {
		faults = append(faults, fmt.Sprintf("frozen for %v", r.longestStill))
	}
	return faults
}

// outputMonitor watches the projector until the test ends.
type outputMonitor struct {
	screenMap
	mu      sync.Mutex
	seen    outputReport
	last    uint64 // a hash of the picture
	changed time.Time
}

func monitorOutput(tb testing.TB, screen screenMap) *outputMonitor {
	o := &outputMonitor{screenMap: screen, changed: time.Now()}
	background(tb, sampleInterval, o.sample)
	return o
}

// background calls f at intervals until the test ends.
func background(tb testing.TB, interval time.Duration, f func()) {
	var running sync.WaitGroup
	tb.Cleanup(running.Wait)
	running.Go(func() {
		for tick := time.Tick(interval); tb.Context().Err() == nil; <-tick {
			f()
		}
	})
}

func (o *outputMonitor) sample() {
	var hash uint64
	foreign := ""
	for p, c := range o.grid(projector) {
		hash = hash*31 + uint64(c.R)<<8 + uint64(c.G)
		if foreign == "" && (c.B > lit && !p.In(showDisc) || max(c.R, c.G) > lit && !p.In(showPicture)) {
			foreign = fmt.Sprint(c, " at ", p)
		}
	}
	red, green := o.mean(showPatch)

	o.mu.Lock()
	defer o.mu.Unlock()
	seen := &o.seen
	seen.samples++
	if max(red, green) < lit {
		seen.black++
	}
	if foreign != "" {
		seen.foreign++
		if seen.foreign == 1 {
			seen.firstForeign = foreign
		}
	}
	seen.longestStill = max(seen.longestStill, time.Since(o.changed))
	if hash != o.last {
		o.last = hash
		o.changed = time.Now()
		seen.pictures++
	}
}

// takeReport returns what has been seen since the last call.
func (o *outputMonitor) takeReport() outputReport {
	o.mu.Lock()
	defer o.mu.Unlock()
	seen := o.seen
	o.seen = outputReport{}
	return seen
}
