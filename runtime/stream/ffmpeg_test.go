package stream

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/internal/pipesize"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/stage"
)

const (
	frameCount = 600
	codecError = 6 // of 255, in the middle of a flat area
	// toRGBA is the end of a command line that decodes each frame once.
	toRGBA = "-map 0:v -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgba -f rawvideo"
)

func ffmpeg(t *testing.T, line string) *exec.Cmd {
	return exec.CommandContext(t.Context(), "ffmpeg", strings.Fields("-v error -nostdin "+line)...)
}

// freeSRTAddress returns an address on loopback that loses no packet, however slow the computer is.
func freeSRTAddress(t *testing.T) string {
	t.Helper()
	socket, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	must(t, err)
	defer socket.Close()
	return fmt.Sprintf("srt://%s?tlpktdrop=0&linger=30&connect_timeout=60000", socket.LocalAddr())
}

// wantConsecutive checks that some frames begin with those numbered from 0 to frameCount.
func wantConsecutive(t *testing.T, frames []byte) {
	t.Helper()
	size := 4 * frameSize.X * frameSize.Y
	if len(frames) < frameCount*size {
		t.Fatalf("%d frames came", len(frames)/size)
	}
	for want := range frameCount {
		if got, largestError := numberOf(frames[want*size:]); got != want || largestError > codecError {
			t.Fatalf("frame %d shows %d, with an error of %d", want, got, largestError)
		}
	}
}

func TestSendingSRT(t *testing.T) {
	t.Parallel()
	address := freeSRTAddress(t)
	receiver := ffmpeg(t, fmt.Sprintf("-i %s&mode=listener -frames:v %d %s -", address, frameCount, toRGBA))
	var frames bytes.Buffer
	receiver.Stdout = &frames
	must(t, receiver.Start())
	s := open(t, address)
	start := time.Now()
	for n := range frameCount + 60 {
		play(t, s, start, numberedFrame(n))
	}
	must(t, receiver.Wait())
	must(t, s.Close())
	wantConsecutive(t, frames.Bytes())
}

func TestSendingRTMP(t *testing.T) {
	t.Parallel()
	socket, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	must(t, socket.Close())
	address := fmt.Sprintf("rtmp://%s/live/key", socket.Addr())
	const wanted = 60
	server := ffmpeg(t, fmt.Sprintf("-listen 1 -analyzeduration 1 -i %s -frames:v %d %s -", address, wanted, toRGBA))
	var frames bytes.Buffer
	server.Stdout = &frames
	must(t, server.Start())
	ended := make(chan error, 1)
	go func() { ended <- server.Wait() }()
	s := open(t, address)
	start := time.Now()
	// The sender drops frames until the server listens, so the first one that arrives can be any.
	for n := 0; len(ended) == 0; n++ {
		if time.Since(start) > patience {
			t.Fatal("the server has not received its frames")
		}
		play(t, s, start, numberedFrame(n))
	}
	must(t, <-ended)
	must(t, s.Close())
	size := 4 * frameSize.X * frameSize.Y
	if frames.Len() != wanted*size {
		t.Fatalf("%d frames came", frames.Len()/size)
	}
	first, _ := numberOf(frames.Bytes())
	for i := range wanted {
		want := (first + i) % (1 << (frameSize.X / barWidth))
		if got, largestError := numberOf(frames.Bytes()[i*size:]); got != want || largestError > codecError {
			t.Fatalf("frame %d shows %d, with an error of %d", want, got, largestError)
		}
	}
}

// discard is the input of an ffmpeg that is not there.
type discard struct{ io.Writer }

func (discard) Close() error { return nil }

func TestRoundingTheSoundLeavesNoTimeOutOfAStream(t *testing.T) {
	const fps = 24 // A frame then lasts 1837.5 samples.
	s := ffmpegSink{run: &ffmpegRun{address: Address{Kind: SRT}}, input: discard{io.Discard}}
	picture := numberedFrame(0).Picture
	for n := range 60 * fps {
		start, end := float64(n)/fps, float64(n+1)/fps
		sound := make([]byte, soundBytes(end)-soundBytes(start))
		_, err := s.write(packet{picture: picture, fps: fps, end: end, sound: sound})
		must(t, err)
	}
	if s.skipped != 0 {
		t.Errorf("a minute without a gap has lost %v seconds", s.skipped)
	}
}

func TestReceivingSRT(t *testing.T) {
	t.Parallel()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	address := freeSRTAddress(t)
	var input []byte
	for n := range frameCount + 60 {
		input = append(input, numberedFrame(n).Picture.Pix...)
	}
	sender := ffmpeg(t, "-f rawvideo -pix_fmt rgba -s 160x32 -r 60 -i - -pix_fmt yuv420p -crf 18 -tune zerolatency "+
		"-f mpegts "+address)
	// The input stays open. If it ended, ffmpeg would hang up, and SRT could drop the frames still on their way.
	pipe, err := sender.StdinPipe()
	must(t, err)
	must(t, sender.Start())
	go func() { _, _ = pipe.Write(input) }()
	a, err := Parse(address + "&mode=listener")
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var frames []byte
	_ = receiveSRT(ctx, a, frameSize, func(pixels []byte, _ media.Packing) { // It ends with an error, however it ends.
		frames = append(frames, pixels...)
		if len(frames) == frameCount*len(pixels) {
			cancel()
		}
	})
	_ = sender.Process.Kill()
	_ = sender.Wait()
	wantConsecutive(t, frames)
}

func TestAServerThatIsDownIsNamedWithoutItsKey(t *testing.T) {
	t.Parallel()
	// The server hangs up on every call.
	server, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer server.Close()
	calls := make(chan struct{}, 100)
	go func() {
		for call, err := server.Accept(); err == nil; call, err = server.Accept() {
			call.Close()
			calls <- struct{}{}
		}
	}()
	s := open(t, fmt.Sprintf("rtmp://%s/live/secret", server.Addr()))
	n := 0
	await(t, "a second call", func() bool {
		n++
		s.Send(numberedFrame(n))
		return len(calls) > 1
	})
	if _, fault := s.Status(); fault == nil || strings.Contains(fault.Error(), "secret") {
		t.Errorf("the fault is %v", fault)
	}
	must(t, s.Close())
}

func TestFramesThatWaitInThePipeHaveNotBeenReceived(t *testing.T) {
	t.Parallel()
	var piped bytes.Buffer
	s := &ffmpegSink{run: &ffmpegRun{address: Address{Kind: SRT}}, input: discard{&piped}}
	for n, received := 1, false; !received; n++ {
		var err error
		received, err = s.write(packet{picture: numberedFrame(n).Picture, fps: 60, end: float64(n) / 60})
		must(t, err)
	}
	if piped.Len() <= pipesize.Bytes {
		t.Errorf("%d bytes count as received, though they fit in the pipe", piped.Len())
	}
}

func TestARecordingKeepsItsSoundInStepAndReplacesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "show.mp4"), []byte("last night"), 0o666))
	s := open(t, "record:"+filepath.Join(dir, "show.mp4"))
	const loud, skipped = 90, 30 // The engine was too slow to draw the frames from skipped to twice that.
	start := time.Now()
	var want []int
	for n := range 120 {
		f := numberedFrame(n)
		f.Sound = func(pcm []byte, _ *int64) {
			for i := 0; n == loud && i < len(pcm)/2; i++ {
				binary.LittleEndian.PutUint16(pcm[2*i:], uint16(int16(20000*math.Cos(float64(i/2)/5))))
			}
		}
		if n < skipped || n >= 2*skipped {
			play(t, s, start, f)
			want = append(want, n)
		}
	}
	must(t, s.Close())
	if old, _ := os.ReadFile(filepath.Join(dir, "show.mp4")); string(old) != "last night" {
		t.Error("the earlier recording was replaced")
	}
	decode := func(line string) []byte {
		cmd := ffmpeg(t, line+" - -i")
		cmd.Args = append(cmd.Args, filepath.Join(dir, "show 2.mp4"))
		output, err := cmd.Output()
		must(t, err)
		return output
	}
	var got []int
	for frame := range slices.Chunk(decode(toRGBA), 4*frameSize.X*frameSize.Y) {
		n, _ := numberOf(frame)
		got = append(got, n)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the frames are %v", got)
	}
	sound := decode("-copyts -af atrim=start=0 -f s16le")
	first := slices.IndexFunc(slices.Collect(slices.Chunk(sound, stage.SampleBytes)), func(sample []byte) bool {
		return int16(binary.LittleEndian.Uint16(sample)) > 10000
	})
	if at := float64(first) * 60 / stage.SampleRate; math.Abs(at-loud) > 0.25 {
		t.Errorf("the sound of frame %d comes at frame %v", loud, at)
	}
}

func TestARecordingNeedsItsFolder(t *testing.T) {
	_, err := Open(stage.Destination{Send: "record:" + filepath.Join(t.TempDir(), "none", "show.mp4")})
	if err == nil || !strings.Contains(err.Error(), "cannot record into") {
		t.Errorf("the error is %v", err)
	}
}
