package export

import (
	"context"
	"fmt"
	"image"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/encode"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/plan"
)

// Run carries out a job in an engine process of its own. A fault in the document is a diag.List.
//
// If it fails, or ctx is done, every file that existed is as it was. The only new files are then the
// finished frames of a sequence.
func Run(ctx context.Context, job Job) (err error) {
	if job.Engine == nil {
		if job.Engine, err = StartEngine(host.Options{}); err != nil {
			return err
		}
	}
	defer job.Engine.Kill()
	defer context.AfterFunc(ctx, job.Engine.Kill)()
	r, err := job.resolve()
	if err == nil {
		err = r.run(ctx)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// StartEngine starts an engine process, and has it open the GPU while the caller reads and plans.
func StartEngine(opts host.Options) (*host.Process, error) {
	process, err := host.Start(opts)
	if err == nil {
		process.OpenInBackground()
	}
	return process, err
}

func (r *resolvedJob) run(ctx context.Context) (err error) {
	options := plan.Options{NoOptimize: r.NoOptimize, Jitter: r.Samples > 1, Export: true}
	options.Tune = Tuning(r.OptimizeAll)
	planning, findings := Plan(r.Doc, r.Catalog, r.Source, PlanOptions{options, r.DrawsOnly})
	if findings.HasErrors() {
		return findings
	}
	findings.Add(r.checkEvenSize()...)
	if r.Warn != nil && len(findings) > 0 {
		r.Warn(findings)
	}
	if r.Doc.Audio != "" {
		if r.track, err = live.OpenTrack(ctx, r.Doc.Audio); err != nil {
			return err
		}
		defer r.track.Close()
	}
	removeMix, err := r.mixSound(ctx, planning.first)
	defer removeMix()
	if err != nil {
		return err
	}
	out, err := r.open(ctx)
	if err != nil {
		return err
	}
	defer out.discard()
	compiled, err := planning.LoadInto(r.Engine)
	if err != nil {
		return err
	}
	var closing error
	if err := r.runPipeline(ctx, planning, compiled, out, func() { closing = r.Engine.Close() }); err != nil {
		return err
	}
	if closing != nil {
		return closing
	}
	return out.commit()
}

// checkEvenSize returns a warning if the codec has to enlarge the picture because one of its sides is odd.
func (r *resolvedJob) checkEvenSize() diag.List {
	even := image.Pt(r.Size.X+r.Size.X&1, r.Size.Y+r.Size.Y&1)
	if r.format.codec != encode.H264 || even == r.Size {
		return nil
	}
	warning := diag.Warningf(diag.Span{File: r.Output}, "odd-size",
		"H.264 needs even sides, so %dx%d becomes %dx%d", r.Size.X, r.Size.Y, even.X, even.Y)
	return diag.List{warning.WithHint("a .webm or a .mov can have any size")}
}

// open returns the sink for the job's frames, or the reason why the output cannot be written.
func (r *resolvedJob) open(ctx context.Context) (sink, error) {
	if r.Stream != nil {
		return streamSink{r.Stream}, nil
	}
	if err := r.checkOutput(); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", r.Output, err)
	}
	if !r.format.Video {
		return r.openStills()
	}
	return r.openVideo(ctx)
}
