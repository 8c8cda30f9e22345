package media

import (
	"cmp"
	"context"
	"slices"
)

const (
	// maxPause is the longest gap, in seconds, that is a pause in an MPEG stream and not a new start of its clock.
	maxPause = 10
	// samplePackets is how many packets are decoded to see how a stream begins.
	samplePackets = 12
)

// addStampedFrames indexes a stream by the timestamps of its packets. It reports false if they will not serve.
func (b *indexBuilder) addStampedFrames(ctx context.Context) (bool, error) {
	v, packets := b.Video, b.scan.packets
	if v.isRaw() || v.Reorders && v.Container == "avi" {
		return false, nil
	}
	for i := range packets {
		p := &packets[i]
		if p.pts == unknown && !v.Reorders {
			p.pts = p.dts
		}
		if p.pts == unknown {
			return false, nil
		}
	}
	if b.lastPacketIsCut() && len(packets) > 1 {
		packets = packets[:len(packets)-1]
	}
	var part byteRange
	for len(packets) > 0 {
		count := b.continuousPackets(packets)
		part.End = 0
		if count < len(packets) {
			part.End = packets[count].position
		}
		if ok, err := b.addStampedSegment(ctx, packets[:count], part); !ok || err != nil {
			return false, err
		}
		if count < len(packets) {
			part.Start = b.readFrom(packets, count)
		}
		packets = packets[count:]
	}
	return len(b.Segments) > 0, nil
}

// continuousPackets returns how many packets come before the stream's clock jumps.
func (b *indexBuilder) continuousPackets(packets []packet) int {
	if !b.Video.isMPEG() {
		return len(packets)
	}
	pause := int64(maxPause / b.Video.tick())
	for i := 1; i < len(packets); i++ {
		before, p := packets[i-1], packets[i]
		if before.dts == unknown || p.dts == unknown || p.position == unknown {
			continue
		}
		if p.dts <= before.dts || p.dts > before.dts+before.duration+pause {
			return i
		}
	}
	return len(packets)
}

// readFrom returns the position from which to read an MPEG container for a packet to be the first.
// A transport stream's tables come between that packet and the one before.
func (b *indexBuilder) readFrom(packets []packet, i int) int64 {
	if b.Video.Container != "mpegts" || packets[i-1].position == unknown {
		return packets[i].position
	}
	return min(packets[i-1].position+transportPacketSizes[0], packets[i].position)
}

func (b *indexBuilder) addStampedSegment(ctx context.Context, packets []packet, part byteRange) (bool, error) {
	firstKey := slices.IndexFunc(packets, func(p packet) bool { return p.key })
	if firstKey < 0 {
		return true, nil
	}
	earliest, ordered, err := b.earliestStamp(ctx, packets, firstKey, part)
	if !ordered || err != nil {
		return false, err
	}
	var stamps []int64
	last := packet{pts: unknown}
	for _, p := range packets[firstKey:] {
		if p.hidden || p.pts < earliest {
			continue
		}
		stamps = append(stamps, p.pts)
		if p.pts >= last.pts {
			last = p
		}
	}
	if stamps == nil {
		return true, nil
	}
	slices.Sort(stamps)
	stamps = slices.Compact(stamps)
	b.Stamps = append(b.Stamps, stamps...)
	b.addSegment(segment{Bytes: part}, stamps, last.duration)
	b.addStampedKeys(packets)
	return true, nil
}

// earliestStamp returns the timestamp of the first frame of a segment that can be decoded, and whether the
// timestamps are in the order of showing. Where the packets leave either in doubt, it decodes the first few.
func (b *indexBuilder) earliestStamp(
	ctx context.Context, packets []packet, firstKey int, part byteRange,
) (stamp int64, ordered bool, err error) {
	byPTS := func(p, q packet) int { return cmp.Compare(p.pts, q.pts) }
	key := packets[firstKey]
	// Frames that are shown before the first key frame may or may not need frames from before the file began.
	leading := firstKey == 0 && slices.MinFunc(packets, byPTS).pts < key.pts
	// A raw stream that was copied into a container has timestamps in the order of decoding.
	suspect := b.Video.Reorders && slices.IsSortedFunc(packets, byPTS)
	if !leading && !suspect {
		return key.pts, true, nil
	}
	sample, err := b.scanFrames(ctx, part, firstKey+samplePackets)
	if err != nil || suspect && !slices.IsSortedFunc(sample, byPTS) {
		return 0, false, err
	}
	if leading && len(sample) > 0 && sample[0].pts != unknown {
		return min(key.pts, unwrap(b.Video, sample[0].pts, key.pts)), true, nil
	}
	return key.pts, true, nil
}

// unwrap returns the timestamp nearest to near that an MPEG container would store as it stores stamp.
func unwrap(v VideoStream, stamp, near int64) int64 {
	if !v.isMPEG() {
		return stamp
	}
	return near + (stamp-near+mpegClock/2)&(mpegClock-1) - mpegClock/2
}

// addStampedKeys adds the key frames of the last segment, apart from the one that it starts with.
func (b *indexBuilder) addStampedKeys(packets []packet) {
	seg := b.Segments[len(b.Segments)-1]
	for i, p := range packets {
		if i == 0 || !p.key || p.hidden {
			continue
		}
		key := keyFrame{Frame: b.frameOf(seg, p.pts), Seek: p.pts}
		if b.Video.seeksByByte() {
			key.Seek = b.readFrom(packets, i)
		}
		ascends := len(b.Keys) == 0 || key.Frame > b.Keys[len(b.Keys)-1].Frame
		if ascends && key.Frame >= seg.First && key.Seek != unknown {
			b.Keys = append(b.Keys, key)
		}
	}
}
