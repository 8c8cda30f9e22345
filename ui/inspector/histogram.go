package inspector

import (
	"image"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

const histogramBins = 64

// histogramChannels are the values that a definition's ui.histogram may have.
var histogramChannels = [...]string{"red", "green", "blue", "luma"}

// chequerGreys are the two levels of the chequerboard, which a thumbnail shows where its picture is transparent.
var chequerGreys = [...]uint8{41, 56}

// histogram counts the levels in the thumbnail of the node that feeds a page's node.
type histogram struct {
	wanted  graph.NodeID // the node whose thumbnail was needed in this frame
	picture *image.RGBA
	heights [len(histogramChannels)][]float64
}

// of returns the heights of the bars for one channel, or nil if there is no such channel or no picture.
func (h *histogram) of(f nodeView, channel string) []float64 {
	i := slices.Index(histogramChannels[:], channel)
	if i < 0 {
		return nil
	}
	h.wanted = f.n.Inputs[effects.MainPort].From
	if picture := f.st.Status.Thumbnails[h.wanted]; picture != h.picture {
		h.picture = picture
		h.count()
	}
	return h.heights[i]
}

func (h *histogram) count() {
	clear(h.heights[:])
	if h.picture == nil {
		return
	}
	var counts [len(histogramChannels)][histogramBins]float64
	for pixel := range slices.Chunk(h.picture.Pix, 4) {
		r, g, b := int(pixel[0]), int(pixel[1]), int(pixel[2])
		if r == g && g == b && slices.Contains(chequerGreys[:], pixel[0]) {
			continue
		}
		for i, level := range [...]int{r, g, b, (54*r + 183*g + 19*b) / 256} {
			counts[i][level*histogramBins/256]++
		}
	}
	for i := range counts {
		// Black and white would dwarf the rest, and square roots let a few pixels show beside many.
		peak := max(slices.Max(counts[i][1:histogramBins-1]), 1)
		for _, count := range counts[i] {
			h.heights[i] = append(h.heights[i], min(math.Sqrt(count/peak), 1))
		}
	}
}
