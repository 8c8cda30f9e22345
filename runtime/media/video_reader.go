package media

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/weft/weft/runtime/media/coded"
)

const (
	// previewDelay is how long indexing may take before the first picture is decoded to stand in.
	previewDelay = 300 * time.Millisecond
	// seekPixels is about how many pixels can be read from a running ffmpeg in the time that it takes to start another.
	seekPixels = 60 << 20
	// maxSeekFrames is the same in frames, however small.
	maxSeekFrames = 300
	// skipMargin is how many frames before the wanted one ffmpeg hands over, in case that one is missing.
	skipMargin = 2
	// maxHeldFrames is how many frames in a row may give no picture in a sound stream. Codecs have hidden frames,
	// and frames that say only that nothing has changed.
	maxHeldFrames = 8
)

// videoReader reads the pictures of a video by number: in one run of ffmpeg while they come in order.
type videoReader struct {
	Source
	warn    func(warning string)
	preview func(ClipFrame)
	// buffer returns memory of a length that no frame in use holds. That may be the memory of the cursor's picture.
	buffer func(length int) []byte

	index    *videoIndex
	cursor   *videoCursor
	last     int           // the picture that was last read
	lastSeek time.Duration // how long it took

	file *os.File // It is open while blocks are read from it.
	hap  coded.HAPReader
}

func (v *videoReader) open(ctx context.Context) (*timeline, error) {
	job := v.startIndexing()
	defer job.leave()
	slow := time.After(previewDelay)
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-slow:
			if frame, err := v.firstPicture(ctx); err == nil { // A failure comes again from read.
				v.preview(frame)
			}
		case <-job.done:
			if job.err != nil {
				return nil, job.err
			}
			v.index = job.index
			for _, warning := range v.index.Warnings {
				v.warn(warning)
			}
			return &v.index.Timeline, nil
		}
	}
}

func (v *videoReader) entries() (pictures []int, matter bool) {
	fields := v.Video.fields()
	for _, segment := range v.index.Segments {
		pictures = append(pictures, segment.First*fields)
	}
	for _, key := range v.index.Keys {
		pictures = append(pictures, (key.Frame+v.Video.framesBefore())*fields)
	}
	slices.Sort(pictures)
	return pictures, v.index.Positions == nil
}

func (v *videoReader) read(ctx context.Context, picture int) (ClipFrame, error) {
	if v.index.Positions != nil {
		// A frame that cannot be read so is left to ffmpeg, which knows what to show for damaged data.
		if frame, err := v.readBlocks(picture); err == nil {
			v.stopCursor()
			return frame, nil
		}
	}
	return v.decode(ctx, picture)
}

// readBlocks reads a frame of HAP straight from the file, which takes no longer wherever the frame is.
func (v *videoReader) readBlocks(picture int) (_ ClipFrame, err error) {
	if v.file == nil {
		v.file, err = os.Open(v.Path)
		if err != nil {
			return ClipFrame{}, err
		}
		v.hap.File = v.file
	}
	layout := v.codedLayout(v.Video.Blocks, v.Video.Blocks == coded.BC3)
	frame := ClipFrame{Texels: v.buffer(layout.Bytes()), Layout: layout}
	if err := v.hap.Read(frame.Texels, layout.Kind, v.index.Positions[picture]); err != nil {
		return ClipFrame{}, err
	}
	return frame, v.checkUnchanged()
}

func (v *videoReader) pictureBuffer() []byte { return v.buffer(v.pipeLayout().Bytes()) }

// decode reads a picture through ffmpeg.
func (v *videoReader) decode(ctx context.Context, picture int) (ClipFrame, error) {
	err := errSkipped
	if v.canReadOn(picture) {
		err = v.cursor.advance(picture, v.pictureBuffer)
	}
	if errors.Is(err, errSkipped) {
		started := time.Now()
		err = v.seek(ctx, picture)
		v.lastSeek = time.Since(started)
	}
	if changed := v.checkUnchanged(); changed != nil {
		err = changed
	}
	if err != nil {
		v.close()
		return ClipFrame{}, err
	}
	v.last = picture
	if v.cursor.damaged || picture-v.cursor.number > maxHeldFrames*v.Video.fields() {
		v.warn(damageWarning)
	}
	return v.videoFrame(v.cursor.picture), nil
}

// canReadOn reports whether the running ffmpeg will reach a picture, and sooner than a new one would.
func (v *videoReader) canReadOn(picture int) bool {
	frame := picture / v.Video.fields()
	if v.cursor == nil || picture < v.last || frame >= v.cursor.segment.End {
		return false
	}
	// A playing clock moves on during a seek. Seeking again to follow it would never catch up.
	if starts := v.index.Timeline.Starts; starts[picture]-starts[v.last] <= 2*v.lastSeek.Seconds() {
		return true
	}
	// A seek must decode from a key frame too, but it does not convert those frames, which may be most of the work.
	skipSpeed := 4
	if v.Video.AsStored {
		skipSpeed = 2
	}
	fromKey := frame - v.cursor.segment.First
	if key := v.index.keyBefore(frame); key >= 0 {
		fromKey = min(fromKey, frame-v.index.Keys[key].Frame)
	}
	return picture-v.last <= min(seekPixels/(v.Width*v.Height), maxSeekFrames)+1+fromKey/skipSpeed
}

// seek starts a new ffmpeg and reads up to a picture. It starts from the last key frame before that, and from ever
// earlier ones if the decoder cannot start there or the demuxer lands elsewhere.
func (v *videoReader) seek(ctx context.Context, picture int) error {
	if err := v.checkUnchanged(); err != nil {
		return err
	}
	frame := picture / v.Video.fields()
	start := cursorStart{segment: v.index.segmentOf(frame), skipTo: frame - skipMargin}
	start.key = v.index.keyBefore(frame - v.Video.framesBefore())
	if start.key != fromStart {
		start.latest = v.index.Keys[start.key].Frame
	}
	for step := 1; ; {
		if start.key < 0 || v.index.Keys[start.key].Frame < start.segment.First {
			start.key = fromStart
		}
		v.stopCursor()
		cursor, err := v.startCursor(ctx, v.index, start)
		if err != nil {
			return err
		}
		v.cursor = cursor
		switch err := cursor.advance(picture, v.pictureBuffer); {
		case errors.Is(err, errMissedKey):
			start.key -= step
			step *= 2
		case errors.Is(err, errSkipped):
			start.skipTo = 0
		default:
			return err
		}
	}
}

func (v *videoReader) close() {
	v.stopCursor()
	if v.file != nil {
		_ = v.file.Close() // It has only been read.
		v.file = nil
	}
}

func (v *videoReader) stopCursor() {
	if v.cursor != nil {
		v.cursor.stop()
		v.cursor = nil
	}
}
