package media

import "slices"

const (
	x264     = " -pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 12 -g 12 -sc_threshold 0 -bf 3 -b_strategy 0 "
	openX264 = x264 + "-x264-params open-gop=1 "
	x265     = " -pix_fmt yuv420p -c:v libx265 -preset ultrafast " +
		"-x265-params log-level=0:keyint=12:min-keyint=12:scenecut=0:b-adapt=0:pools=1:repeat-headers=1 "
	mpeg2 = " -pix_fmt yuv420p -c:v mpeg2video -q:v 2 -g 12 -bf 2 -sc_threshold 1000000000 "
	mpeg4 = " -pix_fmt yuv420p -c:v mpeg4 -q:v 2 -g 12 -bf 2 -sc_threshold 1000000000 "
	vp8   = " -pix_fmt yuv420p -c:v libvpx -b:v 1M -g 20 -auto-alt-ref 1 -lag-in-frames 16 -cpu-used 4 "
	vp9   = " -pix_fmt yuv420p -c:v libvpx-vp9 -crf 10 -g 20 -auto-alt-ref 1 -lag-in-frames 16 -cpu-used 4 "
	sound = " -f lavfi -i sine=d=3:r=48000 "
	// weave makes each pair of frames the two fields of one.
	weave = " -vf tinterlace=interleave_top,setfield=tff -flags +ilme+ildct "
)

func join(names ...string) func(func(string) []byte) []byte {
	return func(read func(string) []byte) (joined []byte) {
		for _, name := range names {
			joined = append(joined, read(name)...)
		}
		return joined
	}
}

// span returns the numbers from first to last.
func span(first, last int) (numbers []int) {
	for n := first; n <= last; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

func held(frame, count int) []int { return slices.Repeat([]int{frame}, count) }

const (
	firstHalf  = "COUNTER -frames:v 24"
	secondHalf = "COUNTER -vf trim=start_frame=24,setpts=PTS-STARTPTS"
	pause      = " -vf select=lt(n\\,14)+gt(n\\,29) -fps_mode passthrough "
)

var paused = slices.Concat(span(0, 13), held(13, 16), span(30, 47))

// commonClips has one clip for each way in which seeking by time or a stated duration goes wrong.
var commonClips = []matrixClip{
	{name: "open GOP HEVC.mp4", steps: "COUNTER" + x265 + "OUT", rate: 30},
	{name: "recovery points.mkv", steps: "COUNTER" + openX264 + "OUT", rate: 30000.0 / 1001},
	{name: "longer sound at 60.mkv", steps: "COUNTER" + sound + x264 + "-c:a aac OUT", rate: 60},
	{name: "B-frames.avi", steps: "COUNTER" + openX264 + "OUT"},
	{name: "open GOP.mpg", steps: "COUNTER" + mpeg2 + "OUT"},
	{name: "raw.h264", steps: "COUNTER" + openX264 + "OUT", rate: 30},
	{name: "browser.webm", steps: "COUNTER" + vp8 + "-live 1 OUT", rate: 30},
	{name: "edit list.mp4", steps: "COUNTER" + x264 + "a.mp4; -ss 0.2 -i a.mp4 -c copy OUT", want: span(5, 47)},
	{
		name: "a frame after a pause.mp4", want: slices.Concat(span(0, 29), held(29, 17), held(47, 1)),
		steps: "COUNTER -vf select=lt(n\\,30)+eq(n\\,47) -fps_mode passthrough" + x264 + "OUT",
	},
	{
		name: "final pause.mp4", want: slices.Concat(span(0, 47), held(47, 24)),
		steps: "COUNTER" + x264 + "-bf 0 a.mp4; " +
			"-i a.mp4 -c copy -bsf:v setts=duration=DURATION*if(eq(N\\,47)\\,25\\,1) OUT",
	},
	{name: "joined.ts", steps: firstHalf + x264 + "1.ts;" + secondHalf + x264 + "2.ts", edit: join("1.ts", "2.ts")},
	{name: "wrapping clock.ts", steps: "COUNTER" + openX264 + "-output_ts_offset 95441.5 OUT"},
	{
		name: "cover as a track.mkv", slowSeeks: true, // ffmpeg seeks by the first track.
		steps: "-f lavfi -i color=s=32x32:d=0.04 COUNTER -map 0 -map 1" + x264 +
			"-c:v:0 mjpeg -pix_fmt:v:0 yuvj420p -bf:v:0 0 OUT",
	},
	{name: "HAP.mov", steps: "COUNTER -c:v hap OUT"},
	{name: "ProRes.mov", steps: "COUNTER -c:v prores_ks OUT"},
	{name: "interlaced.mp4", steps: "COUNTER" + weave + x264 + "-g 6 OUT", rate: 50},
}

// rareClips are tried as well when WEFT_ALL_CLIPS is set, as it should be after a change to indexing or to ffmpeg.
var rareClips = []matrixClip{
	{name: "plain.mp4", steps: "COUNTER" + x264 + "OUT", rate: 24000.0 / 1001},
	{name: "recovery points.mp4", steps: "COUNTER" + openX264 + "OUT"},
	{name: "intra refresh.mp4", slowSeeks: true, steps: "COUNTER" + x264 + "-bf 0 -intra-refresh 1 OUT"},
	{name: "intra refresh.ts", slowSeeks: true, steps: "COUNTER" + x264 + "-bf 0 -intra-refresh 1 OUT"},
	{name: "fragments.mp4", steps: "COUNTER" + sound + x264 + "-movflags frag_keyframe+empty_moov OUT"},
	{name: "no edit list.mp4", steps: "COUNTER" + x264 + "-use_editlist 0 OUT"},
	{name: "negative offsets.mp4", steps: "COUNTER" + x264 + "-movflags negative_cts_offsets OUT"},
	{name: "late start.mp4", steps: "COUNTER" + x264 + "-output_ts_offset 2.5 OUT"},
	{name: "late start.mkv", steps: "COUNTER" + x264 + "-output_ts_offset 2.5 OUT", rate: 60000.0 / 1001},
	{name: "after its sound.mkv", steps: sound + "-itsoffset 0.4 COUNTER" + x264 + "-fps_mode passthrough OUT"},
	{name: "coarse clock.mov", steps: "COUNTER" + x264 + "-video_track_timescale 600 OUT", rate: 30000.0 / 1001},
	{name: "HEVC edit list.mp4", steps: "COUNTER" + x265 + "a.mp4; -ss 0.6 -i a.mp4 -c copy OUT", want: span(15, 47)},
	{name: "open GOP HEVC.mkv", steps: "COUNTER" + x265 + "OUT", rate: 60},
	{name: "open GOP HEVC.ts", steps: "COUNTER" + sound + x265 + "OUT", rate: 24000.0 / 1001},
	{name: "raw.hevc", steps: "COUNTER" + x265 + "OUT", rate: 50},
	{name: "raw.m2v", steps: "COUNTER" + mpeg2 + "OUT", rate: 30000.0 / 1001},
	{name: "raw MPEG-4.m4v", steps: "COUNTER" + mpeg4 + "-f m4v OUT", rate: 30},
	{name: "one header.h264", steps: "COUNTER" + x264 + "-flags +global_header -bsf:v dump_extra=freq=e a.h264;" +
		"-i a.h264 -c copy -bsf:v filter_units=remove_types=7|8 b.h264; -i a.h264 -c copy -frames:v 1 c.h264",
		edit: join("c.h264", "b.h264"), slowSeeks: true, want: slices.Concat(held(0, 1), span(0, 47))},
	{name: "raw copied.mp4", steps: "COUNTER" + x264 + "a.h264; -i a.h264 -c copy -use_editlist 0 OUT"},
	{name: "MPEG-4.avi", steps: "COUNTER" + sound + mpeg4 + "OUT"},
	{name: "MPEG-4.mp4", steps: "COUNTER" + mpeg4 + "OUT"},
	{name: "no B-frames.avi", steps: "COUNTER" + x264 + "-bf 0 OUT"},
	{name: "copied.avi", steps: "COUNTER" + x264 + "a.ts; -i a.ts -c copy OUT"},
	{name: "pause.avi", steps: "COUNTER" + pause + x264 + "-bf 0 OUT", want: paused},
	{name: "pause.mp4", steps: "COUNTER" + pause + x264 + "OUT", want: paused},
	{name: "pause.mkv", steps: "COUNTER" + pause + x264 + "OUT", rate: 60, want: paused},
	{name: "pause.ts", steps: "COUNTER" + pause + x264 + "OUT", want: paused},
	{name: "open GOP.ts", steps: "COUNTER" + sound + mpeg2 + "OUT"},
	{name: "open GOP.mov", steps: "COUNTER" + mpeg2 + "OUT"},
	{name: "open GOP.mxf", steps: "COUNTER" + mpeg2 + "OUT"},
	{name: "DVD.vob", steps: "COUNTER" + sound + "-s 720x576" + mpeg2 + "-f dvd OUT"},
	{name: "Blu-ray.m2ts", steps: "COUNTER" + sound + x264 + "OUT"},
	{name: "joined.mpg", edit: join("1.mpg", "2.mpg"),
		steps: firstHalf + mpeg2 + "1.mpg;" + secondHalf + mpeg2 + "2.mpg"},
	{name: "joined in step.ts", edit: join("1.ts", "2.ts"),
		steps: firstHalf + x264 + "1.ts;" + secondHalf + x264 + "-output_ts_offset 1.04 2.ts"},
	{name: "joined far apart.ts", edit: join("1.ts", "2.ts"),
		steps: firstHalf + x264 + "1.ts;" + secondHalf + x264 + "-output_ts_offset 500 2.ts"},
	{name: "two sizes.ts", edit: join("1.ts", "2.ts"),
		steps: firstHalf + x264 + "1.ts;" + secondHalf + x264 + "-s 128x96 -output_ts_offset 1.04 2.ts"},
	{name: "two sizes.h264", edit: join("1.h264", "2.h264"),
		steps: firstHalf + x264 + "1.h264;" + secondHalf + x264 + "-s 128x96 2.h264"},
	{name: "begins in mid GOP.ts", want: span(12, 47),
		steps: "COUNTER" + openX264 + "a.ts; -i a.ts -c copy -copyinkf -bsf:v noise=drop=lt(n\\,4) OUT"},
	{name: "begins with an open GOP.ts", want: span(12, 47),
		steps: "COUNTER" + mpeg2 + "a.ts; -i a.ts -c copy -bsf:v noise=drop=lt(n\\,10) OUT"},
	{name: "cover.mp4", steps: "-f lavfi -i color=s=32x32 -frames:v 1 a.png; -i a.png COUNTER -map 0 -map 1" + x264 +
		"-c:v:0 copy -disposition:v:0 attached_pic OUT"},
	{name: "Flash.flv", steps: "COUNTER" + sound + x264 + "-c:a aac OUT", rate: 30},
	{
		name: "Windows.wmv", slowSeeks: true, // Its own index has an entry for each second.
		steps: "COUNTER" + sound + "-c:v wmv2 -q:v 2 -g 12 OUT", rate: 30,
	},
	{name: "Theora.ogv", steps: "COUNTER -pix_fmt yuv420p -c:v libtheora -q:v 8 -g 12 OUT"},
	{name: "hidden frames.webm", steps: "COUNTER" + vp8 + "-pass 1 -f null -; COUNTER" + vp8 + "-pass 2 OUT"},
	{name: "hidden frames VP9.webm", steps: "COUNTER" + vp9 + "-pass 1 -f null -; COUNTER" + vp9 + "-pass 2 OUT"},
	{name: "alpha.webm", steps: "COUNTER" + vp8 + "-pix_fmt yuva420p -auto-alt-ref 0 OUT"},
	{name: "alpha VP9.webm", steps: "COUNTER" + vp9 + "-pix_fmt yuva420p OUT", rate: 60},
	{name: "VP9.ivf", steps: "COUNTER" + vp9 + "OUT"},
	{name: "AV1.mp4", steps: "COUNTER -pix_fmt yuv420p -c:v libaom-av1 -cpu-used 8 -g 20 OUT"},
	{name: "AV1.mkv", steps: "COUNTER -pix_fmt yuv420p -c:v libaom-av1 -cpu-used 8 -g 20 OUT", rate: 60},
	{
		name: "animated.avif", slowSeeks: true, // Its first track is a still.
		steps: "COUNTER -pix_fmt yuv420p -c:v libaom-av1 -cpu-used 8 -g 20 OUT",
	},
	{name: "HAP Q.avi", steps: "COUNTER -c:v hap -format hap_q OUT"},
	{name: "HAP.mkv", steps: "COUNTER -c:v hap OUT"},
	{name: "HAP edit list.mov", steps: "COUNTER -c:v hap a.mov; -ss 0.2 -i a.mov -c copy OUT", want: span(5, 47)},
	{name: "MJPEG.avi", steps: "COUNTER -pix_fmt yuvj422p -c:v mjpeg -q:v 2 OUT"},
	{name: "DNxHR.mxf", steps: "COUNTER -s 256x128 -pix_fmt yuv422p -c:v dnxhd -profile:v dnxhr_lb OUT"},
	{name: "FFV1.mkv", steps: "COUNTER -c:v ffv1 OUT", rate: 120},
	{name: "palette.mov", slowSeeks: true, steps: "COUNTER -c:v qtrle OUT"},
	{name: "uncompressed.y4m", steps: "COUNTER -pix_fmt yuv420p OUT"},
	{name: "interlaced.ts", steps: "COUNTER" + weave + mpeg2 + "-g 6 OUT", rate: 60000.0 / 1001},
	{name: "interlaced.mpg", steps: "COUNTER" + weave + mpeg2 + "-g 6 OUT", rate: 50},
	{name: "interlaced.mkv", steps: "COUNTER" + weave + x264 + "-g 6 OUT", rate: 60000.0 / 1001},
	{name: "interlaced ProRes.mov", steps: "COUNTER" + weave + "-c:v prores_ks OUT", rate: 50},
	{name: "interlaced.dv", rate: 50,
		steps: "COUNTER -vf scale=720:576,tinterlace=interleave_bottom,setfield=bff -pix_fmt yuv420p OUT"},
}
