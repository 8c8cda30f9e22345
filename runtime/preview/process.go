package preview

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/weft/weft/runtime/host"
)

const (
	drawTimeout = 20 * time.Second // how long one picture may take
	idleTimeout = 15 * time.Second // how long an idle engine stays alive
)

// engineProcess is the engine process that draws previews.
type engineProcess struct {
	drawTimeout, idleTimeout time.Duration

	process *host.Process
	idle    *time.Timer // It kills the process when it fires. It is nil if no process is running.
}

// render draws a job's picture. It starts the process first if that is not running.
func (p *engineProcess) render(ctx context.Context, j *job) (_ *image.RGBA, err error) {
	if p.idle == nil || !p.idle.Stop() {
		if p.process, err = host.Start(host.Options{}); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, p.drawTimeout)
	defer cancel()
	cancelKill := context.AfterFunc(ctx, p.process.Kill)
	reply, err := p.draw(j)
	var crash *host.Crash
	p.idle = nil
	if !cancelKill() {
		return nil, fmt.Errorf("it takes more than %v to draw", p.drawTimeout)
	}
	if !errors.As(err, &crash) {
		p.idle = time.AfterFunc(p.idleTimeout, p.process.Kill)
	}
	if err != nil {
		return nil, err
	}
	return reply.Pictures[0].RGBA(), nil
}

func (p *engineProcess) draw(j *job) (reply host.Reply, err error) {
	if reply, err = p.process.Load(j.plan); err != nil {
		return reply, err
	}
	// State is kept by node ID, and the previous picture may have used the same IDs.
	if reply, err = p.process.Reset(); err != nil {
		return reply, err
	}
	return p.process.Draw(j.run)
}

func (p *engineProcess) close() {
	if p.idle != nil {
		p.idle.Stop()
	}
	if p.process != nil {
		p.process.Kill()
	}
}
