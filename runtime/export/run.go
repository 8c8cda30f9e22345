package export

import (
	"context"
	"fmt"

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
	t, err := job.settle()
	if err == nil {
		err = t.run(ctx)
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
		go func() { _, _ = process.Open() }() // a failure comes again from the next call
	}
	return process, err
}

func (t *task) run(ctx context.Context) (err error) {
	options := plan.Options{NoOptimize: t.NoOptimize, Jitter: t.Samples > 1, Export: true}
	planning, findings := Plan(t.Doc, t.Catalog, t.Source, options)
	if findings.HasErrors() {
		return findings
	}
	if t.format.codec == encode.H264 && (t.Size.X|t.Size.Y)&1 != 0 {
		findings.Add(diag.Warningf(diag.Span{File: t.Output}, "odd-size", "H.264 needs even sides, so %dx%d becomes %dx%d",
			t.Size.X, t.Size.Y, t.Size.X+t.Size.X&1, t.Size.Y+t.Size.Y&1).WithHint("a .webm or a .mov can have any size"))
	}
	if t.Warn != nil && len(findings) > 0 {
		t.Warn(findings)
	}
	if t.Doc.Audio != "" {
		if t.track, err = live.OpenTrack(ctx, t.Doc.Audio); err != nil {
			return err
		}
		defer t.track.Close()
	}
	out, err := t.open(ctx)
	if err != nil {
		return err
	}
	defer out.discard()
	compiled, err := planning.LoadInto(t.Engine)
	if err != nil {
		return err
	}
	if err := t.pump(ctx, compiled.Stateful, out); err != nil {
		return err
	}
	if err := t.Engine.Close(); err != nil {
		return err
	}
	return out.commit()
}

// open returns where the frames go, and finds what would stop them getting there.
func (t *task) open(ctx context.Context) (sink, error) {
	if t.Stream != nil {
		return stream{t.Stream}, nil
	}
	if err := t.checkOutput(); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", t.Output, err)
	}
	if !t.format.Video {
		return t.openStills()
	}
	return t.openVideo(ctx)
}
