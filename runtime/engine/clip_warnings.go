package engine

import (
	"context"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// feedWarnings returns what the loaded plan's clips and streams have found wrong so far.
func (m *memory) feedWarnings() (warnings diag.List) {
	for i, t := range m.textures {
		if t.feed != nil && t.feed.clip != nil {
			warnings.Add(clipWarnings(m.plan.Textures[i].Feed, t.feed.clip)...)
		} else if t.feed != nil {
			warnings.Add(t.feed.live.warnings(m.plan.Textures[i].Feed)...)
		}
	}
	return warnings
}

func clipWarnings(source *plan.Feed, clip *media.Clip) (warnings diag.List) {
	for _, text := range clip.Warnings() {
		warning := diag.Warningf(source.Span, "media", "%s reads %s: %s", source.Node, source.Path, text)
		warning.Node = string(source.Node.Canvas())
		warnings.Add(warning)
	}
	return warnings
}

// CheckClips finds the faults in a plan's clips that planning does not, such as a file that is cut short.
// It indexes each clip and decodes its first frame, which needs no GPU. It stops early if ctx is done.
func CheckClips(ctx context.Context, p *plan.Plan) (findings diag.List) {
	for _, t := range p.Textures {
		if t.Feed != nil && t.Feed.Moves() {
			findings.Add(checkClip(ctx, t.Feed)...)
		}
	}
	return findings
}

func checkClip(ctx context.Context, source *plan.Feed) diag.List {
	clip := source.Play()
	defer clip.Close()
	select {
	case <-ctx.Done():
		return nil
	case <-clip.Opened():
	}
	if err := clip.Await(media.Playhead{}).Err; err != nil {
		return source.Fault(err)
	}
	return clipWarnings(source, clip)
}
