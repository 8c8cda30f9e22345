package media

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// videoDecoder is one run of ffmpeg. It writes raw pictures to standard output, and says on standard error,
// before each, which picture it is.
type videoDecoder struct {
	pipe   *framePipe
	events chan decoderEvent // closed when ffmpeg ends
	ended  bool
	err    error // why it ended, if it failed
}

// decoderEvent tells of a frame that came out of the decoder, or of a picture that is next on standard output.
type decoderEvent struct {
	kind    eventKind
	stamp   int64
	restart bool // the filters have started, or started again for frames of another size or layout
	damage  bool // the decoder has met broken data since the last event
}

type eventKind string

// The first two are also the keys under which ffmpeg prints them.
const (
	frameDecoded eventKind = "decoded"
	pictureReady eventKind = "ready"
	decoderEnded eventKind = "ended"
)

// eventBacklog is far more events than come between a picture's own and its last byte.
const eventBacklog = 1024

var (
	stampLog = regexp.MustCompile(`frame:(\d+) +pts:(\S+) +pts_time:\S+$`)
	// damageLog leaves out the complaints of missing references, which are normal after a seek into an open GOP.
	damageLog = regexp.MustCompile(`corrupt decoded frame|[Ee]rror while decoding|Error submitting packet|` +
		`Decoding error|Error splitting the input|Invalid NAL unit size|damaged at|slice mismatch`)
)

// announce returns the filters that send an event for each frame that passes.
func announce(kind eventKind) string {
	return fmt.Sprintf(`metadata=add:key=%s:value=1,metadata=print:key=%[1]s:direct=1:file='pipe\:2'`, kind)
}

// decodeRequest says where a videoDecoder starts, and which frames it passes on.
type decodeRequest struct {
	bytes         byteRange
	seek          []string // ffmpeg's options for a seek by time
	before, after []string // filters for the frames before they are deinterlaced, and for the pictures after
}

func (s Source) startDecoder(ctx context.Context, request decodeRequest) (*videoDecoder, error) {
	d := &videoDecoder{events: make(chan decoderEvent, eventBacklog)}
	d.pipe = newPipe(ctx, s, s.decoderArguments(request))
	d.pipe.cmd.Stderr = nil
	stderr, err := d.pipe.cmd.StderrPipe()
	if err == nil {
		err = d.pipe.start()
	}
	if err != nil {
		return nil, err
	}
	go d.readLog(stderr)
	return d, nil
}

func (s Source) decoderArguments(request decodeRequest) []string {
	v := s.Video
	input := slices.Concat([]string{"-max_error_rate", "1", "-copyts"}, request.seek)
	if v.Decoder != "" {
		input = append(input, "-c:v", v.Decoder)
	}
	filters := slices.Clone(request.before)
	if v.FieldOrder != "" {
		// This gives a picture for each field, and doubles the timestamps to make room for them.
		filters = append(filters, "setfield="+v.FieldOrder, "bwdif=mode=send_field:deint=interlaced")
	}
	filters = slices.Concat(filters, request.after, s.conversionFilters(), []string{announce(pictureReady)})
	output := []string{
		"-map", "0:" + v.specifier(), "-vf", strings.Join(filters, ","),
		"-fps_mode", "passthrough", "-flush_packets", "1",
	}
	return slices.Concat(input, s.videoInput(request.bytes), output)
}

func (d *videoDecoder) readLog(stderr io.Reader) {
	defer close(d.events)
	var event decoderEvent
	eachLine(stderr, func(line string) {
		if match := stampLog.FindStringSubmatch(line); match != nil {
			event.restart = match[1] == "0"
			event.stamp = parseTicks(match[2])
			return
		}
		for _, kind := range []eventKind{frameDecoded, pictureReady} {
			if strings.HasSuffix(line, string(kind)+"=1") {
				event.kind = kind
				d.events <- event
				event = decoderEvent{}
				return
			}
		}
		event.damage = event.damage || damageLog.MatchString(line)
		d.pipe.log.take(line)
	})
	d.events <- decoderEvent{kind: decoderEnded, damage: event.damage}
}

// nextEvent waits for an event. After a pictureReady, the caller must call readPicture before it calls this again.
func (d *videoDecoder) nextEvent() (decoderEvent, error) {
	event, ok := <-d.events
	if !ok || event.kind == decoderEnded {
		event.kind = decoderEnded
		d.wait()
	}
	return event, d.err
}

// readPicture reads the picture that was announced.
func (d *videoDecoder) readPicture(picture []byte) error {
	if err := d.pipe.read(picture); err != nil {
		d.stop()
		return d.pipe.log.explain(err)
	}
	return nil
}

func (d *videoDecoder) wait() {
	if d.ended {
		return
	}
	d.ended = true
	for more := true; more; {
		_, more = <-d.events
	}
	if err := d.pipe.wait(); err != nil {
		d.err = d.pipe.log.explain(err)
	}
}

func (d *videoDecoder) stop() {
	_ = d.pipe.cmd.Process.Kill() // This fails only if ffmpeg has ended.
	d.wait()
}

// firstPicture decodes the picture that a video starts with, which needs no index.
func (s Source) firstPicture(ctx context.Context) (ClipFrame, error) {
	d, err := s.startDecoder(ctx, decodeRequest{})
	if err != nil {
		return ClipFrame{}, err
	}
	defer d.stop()
	picture := make([]byte, s.pipeLayout().Bytes())
	if err := d.readPicture(picture); err != nil {
		return ClipFrame{}, err
	}
	return s.videoFrame(picture), nil
}
