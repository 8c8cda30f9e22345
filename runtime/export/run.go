package export

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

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
		if job.Engine, err = host.Start(host.Options{}); err != nil {
			return err
		}
		go func() { _, _ = job.Engine.Open() }() // while the plan is made; a failure comes again from the next call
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

func (t *task) run(ctx context.Context) (err error) {
	planning, findings := Plan(t.Doc, t.Catalog, t.Source, plan.Options{NoOptimize: t.NoOptimize, Jitter: t.Samples > 1})
	if findings.HasErrors() {
		return findings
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
	dir := filepath.Dir(t.Output)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("cannot write %s: there is no folder %s", t.Output, dir)
	}
	if !t.format.Video {
		return t.openStills()
	}
	return t.openVideo(ctx)
}
