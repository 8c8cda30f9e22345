package media

import (
	"bufio"
	"context"
	"io"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// unknown stands for a timestamp or a position that a file does not give.
const unknown = math.MinInt64

// mpegClock is the count of ticks at which the timestamps of an MPEG container start again from 0.
const mpegClock = 1 << 33

// packet is what ffprobe says of a packet of video, or of a decoded frame. Times are in ticks.
type packet struct {
	stream   int // its index; it is not set for a frame
	pts      int64
	dts      int64 // of a frame, this is the decoder's best guess at when it is shown
	duration int64 // 0 if it is not given
	position int64 // in the file
	key      bool
	hidden   bool // an edit list leaves it out, and it is decoded only for others to refer to
}

// packetScan is the result of reading a stream from end to end.
type packetScan struct {
	packets   []packet
	corrupt   map[int64]bool // the dts, modulo mpegClock, of each packet that lacks some of its data
	endsEarly bool           // the file ends in the middle of something
	damaged   bool           // some of the container makes no sense
}

func (scan *packetScan) isCorrupt(p packet) bool { return scan.corrupt[p.dts&(mpegClock-1)] }

// These match what the demuxers log.
var (
	corruptPacketLog = regexp.MustCompile(`Packet corrupt \(stream = (\d+), dts = (-?\d+|NOPTS)\)`)
	earlyEndLog      = regexp.MustCompile(`\[error\] (File ended prematurely|stream \d+, offset \w+: partial file)`)
	containerLog     = regexp.MustCompile(`^\[matroska.*\[error\] .*(invalid as first byte|exceeds|Invalid length)`)
)

// scanPackets lists the packets of the source's stream, in the order in which they are stored.
func (s Source) scanPackets(ctx context.Context) (_ *packetScan, err error) {
	scan := &packetScan{corrupt: map[int64]bool{}}
	// The other streams are read too, since a file may be cut in one of their packets.
	args := []string{"-show_entries", "packet=stream_index,pts,dts,duration,pos,flags"}
	scan.packets, err = s.scan(ctx, args, byteRange{}, func(line string) {
		scan.endsEarly = scan.endsEarly || earlyEndLog.MatchString(line)
		scan.damaged = scan.damaged || containerLog.MatchString(line)
		match := corruptPacketLog.FindStringSubmatch(line)
		if match != nil && s.Video.Container != "mpegts" {
			scan.endsEarly = true // In other containers, only the end of the file leaves a packet short.
		}
		if match != nil && match[1] == strconv.Itoa(s.Video.Index) {
			scan.corrupt[parseTicks(match[2])&(mpegClock-1)] = true
		}
	})
	scan.packets = slices.DeleteFunc(scan.packets, func(p packet) bool { return p.stream != s.Video.Index })
	return scan, err
}

// roughDecoding makes ffprobe leave out the steps of decoding that matter only to a frame's pixels.
var roughDecoding = []string{"-skip_loop_filter", "all", "-skip_idct", "all"}

// scanFrames decodes a part of the file, or only that many of its packets if limit is not 0.
// It lists the frames in the order in which they are shown.
func (s Source) scanFrames(ctx context.Context, part byteRange, limit int) ([]packet, error) {
	args := []string{
		"-threads", "0", "-select_streams", s.Video.specifier(),
		"-show_entries", "frame=pts,best_effort_timestamp,duration,pkt_duration,pkt_pos,key_frame",
	}
	args = append(args, roughDecoding...)
	if limit > 0 {
		args = append(args, "-read_intervals", "%+#"+strconv.Itoa(limit))
	}
	return s.scan(ctx, args, part, func(string) {})
}

// scan runs ffprobe, and gives logged each line of its log.
func (s Source) scan(ctx context.Context, args []string, part byteRange, logged func(line string)) ([]packet, error) {
	common := []string{"-v", "repeat+level+warning", "-of", "compact"}
	cmd := exec.CommandContext(ctx, "ffprobe", slices.Concat(common, args, s.videoInput(part))...)
	var log FFmpegLog
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, log.explain(err)
	}
	var logging sync.WaitGroup
	logging.Go(func() {
		eachLine(stderr, func(line string) {
			logged(line)
			log.take(line)
		})
	})
	var packets []packet
	eachLine(stdout, func(line string) {
		if kind, entries, _ := strings.Cut(line, "|"); kind == "packet" || kind == "frame" {
			packets = append(packets, parsePacket(entries))
		}
	})
	logging.Wait()
	if err := cmd.Wait(); err != nil {
		return nil, log.explain(err)
	}
	return packets, nil
}

// eachLine reads a pipe to its end.
func eachLine(pipe io.Reader, take func(line string)) {
	lines := bufio.NewReaderSize(pipe, 1<<16)
	for {
		line, err := lines.ReadString('\n')
		take(strings.TrimSpace(line))
		if err != nil {
			return
		}
	}
}

func parsePacket(entries string) packet {
	p := packet{pts: unknown, dts: unknown, position: unknown}
	for entry := range strings.SplitSeq(entries, "|") {
		switch name, value, _ := strings.Cut(entry, "="); name {
		case "stream_index":
			p.stream = int(parseTicks(value))
		case "pts":
			p.pts = parseTicks(value)
		case "dts", "best_effort_timestamp":
			p.dts = parseTicks(value)
		case "duration", "pkt_duration": // ffprobe 6 renamed a frame's.
			p.duration = max(parseTicks(value), 0)
		case "pos", "pkt_pos":
			p.position = parseTicks(value)
		case "key_frame":
			p.key = value == "1"
		case "flags":
			p.key = strings.Contains(value, "K")
			p.hidden = strings.Contains(value, "D")
		}
	}
	return p
}

func parseTicks(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return unknown
	}
	return n
}
