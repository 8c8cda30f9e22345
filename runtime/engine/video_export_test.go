package engine

import "github.com/weft/weft/runtime/media"

// ConvertOnCPU chooses how frames of video are converted, whatever the adapter is. Those that are shown are converted
// again.
func (e *Engine) ConvertOnCPU(onCPU bool) {
	e.convertsOnCPU = onCPU
	if e.current == nil {
		return
	}
	for _, t := range e.current.memory.textures {
		if t.feed != nil {
			t.feed.shown = media.NoFrame
			t.feed.uploader.strips.release(e)
		}
	}
}
