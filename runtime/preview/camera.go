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
	patience = 20 * time.Second // for one picture
	linger   = 15 * time.Second // before an idle engine ends
)

// camera is the engine process that draws previews.
type camera struct {
	patience, linger time.Duration

	process *host.Process
	idle    *time.Timer // kills process; nil unless that is running
}

func (c *camera) shoot(ctx context.Context, j *job) (_ *image.RGBA, err error) {
	if c.idle == nil || !c.idle.Stop() {
		if c.process, err = host.Start(host.Options{}); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, c.patience)
	defer cancel()
	spare := context.AfterFunc(ctx, c.process.Kill)
	reply, err := c.draw(j)
	var crash *host.Crash
	c.idle = nil
	if !spare() {
		return nil, fmt.Errorf("it takes more than %v to draw", c.patience)
	}
	if !errors.As(err, &crash) {
		c.idle = time.AfterFunc(c.linger, c.process.Kill)
	}
	if err != nil {
		return nil, err
	}
	return reply.Pictures[0].RGBA(), nil
}

func (c *camera) draw(j *job) (reply host.Reply, err error) {
	if reply, err = c.process.Load(j.plan); err != nil {
		return reply, err
	}
	// State is kept by node ID, and the last picture may have had the same ones.
	if reply, err = c.process.Reset(); err != nil {
		return reply, err
	}
	return c.process.Draw(j.run)
}

func (c *camera) close() {
	if c.idle != nil {
		c.idle.Stop()
	}
	if c.process != nil {
		c.process.Kill()
	}
}
