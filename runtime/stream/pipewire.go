package stream

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/stream/pipewire"
)

// pipeWireSink is a video source of PipeWire.
type pipeWireSink struct{ source *pipewire.Source }

func pipeWireOpener(a Address) (func(context.Context, format) (sink, error), error) {
	return func(_ context.Context, f format) (sink, error) {
		source, err := pipewire.NewSource(a.Name, f.size, f.fps)
		return pipeWireSink{source}, err
	}, pipewire.Load()
}

func (s pipeWireSink) write(p packet) (bool, error) { return s.source.Send(p.picture) }

func (s pipeWireSink) close() error {
	s.source.Close()
	return nil
}

// receivePipeWire shows the frames of a source until it, or ctx, ends.
func receivePipeWire(ctx context.Context, a Address, show func([]byte, media.Packing)) error {
	names, err := pipewire.Sources()
	switch {
	case err != nil:
		return err
	case len(names) == 0:
		return fmt.Errorf("PipeWire has no source %q, nor any other", a.Name)
	case !slices.Contains(names, a.Name):
		return fmt.Errorf("PipeWire has no source %q; it has %s", a.Name, strings.Join(names, ", "))
	}
	return pipewire.Receive(ctx, a.Name, func(p pipewire.Picture) {
		row := 4 * p.Size.X
		pixels := make([]byte, 0, row*p.Size.Y)
		for y := range p.Size.Y {
			pixels = append(pixels, p.Pix[y*p.Stride:][:row]...)
		}
		show(pixels, media.Packing{Size: p.Size, BGR: p.BGR, Alpha: p.Alpha})
	})
}
