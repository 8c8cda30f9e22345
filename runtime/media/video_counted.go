package media

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"slices"
)

// addCountedFrames indexes a stream whose packets do not say in what order they are shown, by decoding it.
func (b *indexBuilder) addCountedFrames(ctx context.Context) error {
	frames, err := b.scanFrames(ctx, byteRange{}, 0)
	if err != nil || len(frames) == 0 {
		return err
	}
	var seg segment
	if !b.scan.packets[0].key {
		seg.Lead = max(slices.IndexFunc(frames, func(f packet) bool { return f.key }), 0)
	}
	frames = frames[seg.Lead:]
	b.addSegment(seg, b.countedStamps(frames), frames[len(frames)-1].duration)
	return b.addCountedKeys(frames)
}

// countedStamps returns ascending timestamps for frames that are in the order of showing.
func (b *indexBuilder) countedStamps(frames []packet) []int64 {
	v := b.Video
	timed := frames
	if !v.seeksByByte() && len(b.scan.packets) == len(frames) {
		// The nth frame is shown at the time of the nth packet. The decoder's own guess lags by its delay.
		timed = b.scan.packets
	}
	stamps := make([]int64, len(frames))
	step := cmp.Or(frames[0].duration, int64(1/cmp.Or(v.Rate, fallbackRate)/v.tick()+0.5), 1)
	for i := 1; i < len(timed); i++ {
		before, now := timed[i-1].dts, timed[i].dts
		jumps := v.seeksByByte() && float64(now-before)*v.tick() > maxPause
		switch {
		case before != unknown && now > before && !jumps:
			step = now - before
		case v.seeksByByte():
			step = cmp.Or(timed[i-1].duration, step)
		}
		stamps[i] = stamps[i-1] + step
	}
	return stamps
}

func (b *indexBuilder) addCountedKeys(frames []packet) error {
	file, err := os.Open(b.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	packetAt := map[int64]int{}
	for i, p := range b.scan.packets {
		packetAt[p.position] = i
	}
	for number, frame := range frames {
		i := packetAt[frame.position]
		if !frame.key || frame.position == unknown || i == 0 {
			continue
		}
		key := keyFrame{Frame: number, Seek: b.scan.packets[i].dts, Stamps: [2]int64{frame.dts, frame.pts}}
		if b.Video.seeksByByte() {
			key.Seek = b.readFrom(b.scan.packets, i)
		}
		if key.Seek != unknown && (!b.Video.isRaw() || b.hasHeader(file, frame.position)) {
			b.Keys = append(b.Keys, key)
		}
	}
	return nil
}

// hasHeader reports whether the key frame at a position in a raw stream repeats the stream's header.
// If it does not, a decoder that starts there passes over it, and the count of frames would be wrong.
func (b *indexBuilder) hasHeader(file io.ReaderAt, position int64) bool {
	var start [128]byte
	count, _ := file.ReadAt(start[:], position) // A failure leaves nothing to find.
	isHeader := headerCodes[b.Video.Container]
	units := bytes.Split(start[:count], []byte{0, 0, 1})[1:]
	return slices.ContainsFunc(units, func(unit []byte) bool { return len(unit) > 0 && isHeader(unit[0]) })
}
