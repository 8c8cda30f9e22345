package media

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sort"

	"github.com/weft/weft/runtime/media/coded"
)

// videoIndex lists the frames of a video in the order in which they are shown, and the places where decoding can
// start. It is made from the stream's packets, because a container's duration, rate and seeking are often wrong.
//
// A decoded frame is known by its timestamp. Where timestamps are missing or out of order, as with B-frames in AVI,
// the stream is decoded once to list its frames, and they are then known by counting from a key frame.
//
// The fields are exported for the cache on disk. An index is not modified once it is built.
type videoIndex struct {
	Timeline timeline // of pictures, of which an interlaced frame gives two
	Stamps   []int64  // of each frame, ascending within a segment; nil if frames are counted
	Segments []segment
	Keys     []keyFrame // ascending by Frame
	Warnings []string
	// Positions says where the packet of each frame is in the file. It is nil unless the stream has Blocks.
	Positions []int64
}

// segment is a run of frames that one run of ffmpeg can read. Joined MPEG streams have one for each part, since
// their timestamps start again. Other files have only one.
type segment struct {
	First, End int // its frames
	Bytes      byteRange
	Lead       int // the count of broken frames that come out of the decoder before the first, if frames are counted
}

// keyFrame is a place where decoding can start.
type keyFrame struct {
	Frame int   // the first frame that is then right
	Seek  int64 // a position in the file if the container seeksByByte, and otherwise a timestamp
	// Stamps are the timestamps that the decoder may give it. They show where a seek has landed if frames are counted.
	Stamps [2]int64
}

var errNoFrames = errors.New("it has no frames that can be decoded")

func (x *videoIndex) counted() bool { return x.Stamps == nil }

func (x *videoIndex) segmentOf(frame int) segment {
	return x.Segments[sort.Search(len(x.Segments), func(i int) bool { return x.Segments[i].End > frame })]
}

// keyBefore returns the index in Keys of the last at or before a frame, or -1.
func (x *videoIndex) keyBefore(frame int) int {
	return sort.Search(len(x.Keys), func(i int) bool { return x.Keys[i].Frame > frame }) - 1
}

// frameOf returns the last frame of a segment that begins by a timestamp, or the frame before the segment.
func (x *videoIndex) frameOf(seg segment, stamp int64) int {
	stamps := x.Stamps[seg.First:seg.End]
	return seg.First + sort.Search(len(stamps), func(i int) bool { return stamps[i] > stamp }) - 1
}

// indexBuilder makes a videoIndex.
type indexBuilder struct {
	Source
	videoIndex
	scan      *packetScan
	truncated bool
}

func (s Source) buildIndex(ctx context.Context) (*videoIndex, error) {
	scan, err := s.scanPackets(ctx)
	if err != nil {
		return nil, err
	}
	if len(scan.packets) == 0 {
		return nil, errNoFrames
	}
	b := &indexBuilder{Source: s, scan: scan}
	b.truncated = scan.endsEarly || b.endsInMidPacket()
	stamped, err := b.addStampedFrames(ctx)
	if err == nil && !stamped {
		b.videoIndex = videoIndex{}
		err = b.addCountedFrames(ctx)
	}
	if err != nil {
		return nil, err
	}
	if len(b.Segments) == 0 {
		return nil, errNoFrames
	}
	if s.Video.SharesPalette {
		b.Keys = nil // A seek would lose the palette.
	}
	if stamped && s.Video.Blocks != coded.Texels {
		b.addPositions()
	}
	b.reportDamage()
	if s.Video.fields() == 2 {
		b.Timeline.Starts = addFields(b.Timeline.Starts, cmp.Or(b.Timeline.CutAt, b.Timeline.Length))
	}
	index := b.videoIndex // This copy lets the packets be collected.
	return &index, nil
}

// addSegment appends frames, with the timestamps that say when they are shown, to the timeline.
func (b *indexBuilder) addSegment(seg segment, stamps []int64, lastDuration int64) {
	if v := b.Video; v.Container == "mov" && !b.truncated {
		// The durations of its packets are in the order of decoding, so only the track's length tells of a final pause.
		lastDuration = max(int64(v.Length/v.tick()+0.5)-(stamps[len(stamps)-1]-stamps[0]), 0)
	}
	starts, end := b.Video.frameTimes(stamps, lastDuration)
	t := &b.Timeline
	seg.First = len(t.Starts)
	for _, start := range starts {
		t.Starts = append(t.Starts, t.Length+start)
	}
	t.Length += end
	seg.End = len(t.Starts)
	b.Segments = append(b.Segments, seg)
}

// addPositions finds the packet that has the timestamp of each frame.
func (b *indexBuilder) addPositions() {
	positions := map[int64]int64{}
	for _, p := range b.scan.packets {
		if _, found := positions[p.pts]; !found && !p.hidden {
			positions[p.pts] = p.position
		}
	}
	for _, stamp := range b.Stamps {
		b.Positions = append(b.Positions, positions[stamp])
	}
}

// transportPacketSizes are those of plain transport streams, of Blu-ray's and of those with error correction.
var transportPacketSizes = []int64{188, 192, 204}

// endsInMidPacket reports whether the file is a transport stream that does not end with a whole packet.
func (b *indexBuilder) endsInMidPacket() bool {
	if b.Video.Container != "mpegts" {
		return false
	}
	info, err := os.Stat(b.Path)
	last := slices.MaxFunc(b.scan.packets, func(p, q packet) int { return cmp.Compare(p.position, q.position) })
	return err == nil && !slices.ContainsFunc(transportPacketSizes, func(size int64) bool {
		return info.Size()%size == 0 || (info.Size()-last.position)%size == 0
	})
}

// reportDamage warns of what the scan found, and gives a truncated clip the length that it should have had.
func (b *indexBuilder) reportDamage() {
	const slackFrames = 3
	t, v := &b.Timeline, b.Video
	short := v.Length > t.Length*(1+slackFrames/float64(len(t.Starts)))
	// Matroska's stated length may be that of its sound, so by itself it proves nothing.
	truncated := b.truncated || short && (v.Container == "avi" || v.Container == "mxf" || b.scan.damaged)
	switch {
	case truncated && v.Length > t.Length+v.tick():
		t.CutAt, t.Length = t.Length, v.Length
		b.Warnings = append(b.Warnings, fmt.Sprintf("it is cut short, and has %.2f s of its %.2f s", t.CutAt, t.Length))
	case truncated:
		b.Warnings = append(b.Warnings, fmt.Sprintf("it is cut short, and ends after %.2f s", t.Length))
	case b.scan.damaged || b.lostPacket():
		b.Warnings = append(b.Warnings, damageWarning)
	}
}

const damageWarning = "some of its data is lost or damaged, so frames may be broken or held"

// lostPacket reports whether data is missing from the middle of a stream. The demuxer also takes the place where two
// transport streams were joined for a loss, but a key frame comes next there.
func (b *indexBuilder) lostPacket() bool {
	packets := b.scan.packets
	atJoin := map[int64]bool{} // by dts, which the parts of a joined stream may share
	for i := 1; i < len(packets); i++ {
		if before := packets[i-1]; b.scan.isCorrupt(before) {
			atJoin[before.dts] = atJoin[before.dts] || before.key || packets[i].key
		}
	}
	return slices.Contains(slices.Collect(maps.Values(atJoin)), false)
}

// lastPacketIsCut reports whether the file ends within the last packet of video. A transport stream does not say how
// long those are.
func (b *indexBuilder) lastPacketIsCut() bool {
	return b.Video.Container != "mpegts" && b.scan.isCorrupt(b.scan.packets[len(b.scan.packets)-1])
}
