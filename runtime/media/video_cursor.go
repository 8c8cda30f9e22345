package media

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

// videoCursor reads a segment of a video forwards, from a key frame, and knows each picture by its number.
type videoCursor struct {
	*videoDecoder
	stream  VideoStream
	index   *videoIndex
	segment segment
	key     int  // the index in Keys of the one that it started from, or fromStart
	latest  int  // the latest frame that decoding may start at for the wanted picture to be right
	skips   bool // ffmpeg drops the pictures on the way to the wanted one
	damaged bool // the decoder has met broken data

	decoded int // how many frames have come out of the decoder
	origin  int // the frame from which ffmpeg counts, if frames are counted
	next    int // the number of the picture that has been announced, or unannounced, or noMorePictures
	number  int // of picture
	picture []byte
}

const (
	fromStart      = -1
	unannounced    = math.MinInt
	noMorePictures = math.MaxInt
)

var (
	errMissedKey = errors.New("the seek did not land on the key frame")
	errSkipped   = errors.New("ffmpeg dropped a picture that is needed")
)

// cursorStart says how to start a videoCursor.
type cursorStart struct {
	segment     segment
	key, latest int // as in videoCursor
	skipTo      int // the first frame that ffmpeg is to hand over, or 0 for all
}

func (s Source) startCursor(ctx context.Context, index *videoIndex, start cursorStart) (_ *videoCursor, err error) {
	c := &videoCursor{
		stream: s.Video, index: index, segment: start.segment, key: start.key, latest: start.latest,
		origin: start.segment.First - start.segment.Lead, next: unannounced, number: NoFrame,
	}
	request := decodeRequest{bytes: c.segment.Bytes}
	if c.key != fromStart {
		key := index.Keys[c.key]
		c.origin = key.Frame
		if s.Video.seeksByByte() {
			request.bytes.Start = key.Seek
		} else {
			request.seek = seekArguments(s.Video, key.Seek)
		}
	}
	c.skips = start.skipTo > max(c.origin, c.segment.First)
	request.before = c.labelFilters()
	if c.skips {
		stamp := int64(start.skipTo - c.origin)
		if !index.counted() {
			stamp = index.Stamps[start.skipTo]
		}
		request.after = []string{fmt.Sprintf("select='gte(pts,%d)'", stamp*int64(s.Video.fields()))}
	}
	c.videoDecoder, err = s.startDecoder(ctx, request)
	return c, err
}

// seekArguments make ffmpeg start at the key frame with a timestamp.
func seekArguments(v VideoStream, stamp int64) []string {
	// ffmpeg aims this much early if frames are reordered, unless the demuxer is MP4's. That would cost another GOP.
	const earlyAim = 3.0 / 23
	seconds := (float64(stamp) + 0.25) * v.tick()
	if v.Reorders && v.Container != "mov" {
		seconds += earlyAim
	}
	return []string{"-seek_timestamp", "1", "-noaccurate_seek", "-ss", fmt.Sprintf("%.6f", seconds)}
}

// labelFilters announce each decoded frame, and give it the timestamp by which it is known.
func (c *videoCursor) labelFilters() []string {
	switch {
	case c.index.counted() && c.key != fromStart:
		// Some of the frames that are shown before a key frame may come out first. They are not counted.
		return []string{"select='selected_n+key'", announce(frameDecoded), "setpts=N"}
	case c.index.counted():
		return []string{announce(frameDecoded), "setpts=N"}
	case c.stream.isMPEG():
		// Whether ffmpeg takes the clock to have wrapped depends on where it starts to read.
		const margin = 1 << 24
		floor := c.index.Stamps[c.segment.First] - margin
		unwrapped := fmt.Sprintf("setpts='mod(PTS-(%d),%d)+(%[1]d)'", floor, int64(mpegClock))
		return []string{unwrapped, announce(frameDecoded)}
	}
	return []string{announce(frameDecoded)}
}

// advance reads up to a picture. If the decoder does not give that one, the last before it stands in.
// After errMissedKey or errSkipped, another cursor must be tried. Each picture is read into memory from buffer, which
// may be that of the last.
func (c *videoCursor) advance(want int, buffer func() []byte) error {
	for c.number < want {
		if err := c.peek(); err != nil {
			return err
		}
		if c.next > want && c.picture != nil {
			return nil
		}
		switch {
		case c.next > want && c.skips:
			return errSkipped
		case c.next == noMorePictures && c.key != fromStart:
			return errMissedKey
		case c.next == noMorePictures:
			return c.pipe.log.explain(errNoFrames)
		}
		picture := buffer()
		if err := c.readPicture(picture); err != nil {
			return err
		}
		c.picture, c.number = picture, c.next
		c.next = unannounced
	}
	return nil
}

// peek finds which picture comes next.
func (c *videoCursor) peek() error {
	for c.next == unannounced {
		event, err := c.nextEvent()
		// A program stream is entered within the frame before the key frame, and the decoder complains of that.
		if event.damage && (c.decoded > 0 || c.stream.Container != "mpeg") {
			c.damaged = true
		}
		switch {
		case event.kind == decoderEnded && c.decoded == 0 && c.key != fromStart:
			return errMissedKey
		case err != nil:
			return err
		case event.kind == decoderEnded:
			c.next = noMorePictures
		case event.kind == pictureReady:
			c.next = c.numberOf(event.stamp)
		default:
			if err := c.noteFrame(event); err != nil {
				return err
			}
		}
	}
	return nil
}

// noteFrame checks where the seek has landed, and keeps count when ffmpeg's filters start again.
func (c *videoCursor) noteFrame(event decoderEvent) error {
	switch {
	case c.decoded == 0 && c.key != fromStart && !c.land(event.stamp):
		return errMissedKey
	case c.decoded > 0 && event.restart && c.index.counted():
		if c.skips {
			return errSkipped
		}
		c.origin += c.decoded
		c.decoded = 0
	}
	c.decoded++
	return nil
}

// land reports whether decoding has started early enough, from the timestamp of the first frame.
// A seek by time may land on an earlier key frame than it aimed for.
func (c *videoCursor) land(stamp int64) bool {
	switch {
	case c.stream.isRaw():
		return true
	case stamp == unknown:
		return false
	case !c.index.counted():
		// A demuxer that starts in the middle of a stream may make up a timestamp, which is then not in the index.
		frame := c.index.frameOf(c.segment, stamp)
		return frame >= c.segment.First && frame <= c.latest && c.index.Stamps[frame] == stamp
	}
	for _, key := range slices.Backward(c.index.Keys[:c.key+1]) {
		matches := func(known int64) bool { return known != unknown && unwrap(c.stream, stamp, known) == known }
		if slices.ContainsFunc(key.Stamps[:], matches) {
			c.origin = key.Frame
			return true
		}
		if c.stream.seeksByByte() {
			break
		}
	}
	return false
}

// numberOf returns the number of the picture that ffmpeg gives a timestamp.
func (c *videoCursor) numberOf(stamp int64) int {
	fields := c.stream.fields()
	if c.index.counted() {
		return c.origin*fields + int(stamp)
	}
	frame := c.index.frameOf(c.segment, stamp>>(fields-1))
	if fields == 2 && frame >= c.segment.First && stamp > 2*c.index.Stamps[frame] {
		return 2*frame + 1
	}
	return frame * fields
}
