package stream

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/weft/weft/runtime/stage"
)

// This file writes raw pictures and sound as a Matroska stream (RFC 9559). That gives ffmpeg both through one pipe,
// with the time of each frame, so a frame that is dropped does not shift the sound.

// The IDs of the elements.
const (
	idHeader          = "\x1a\x45\xdf\xa3"
	idDocType         = "\x42\x82"
	idSegment         = "\x18\x53\x80\x67"
	idInfo            = "\x15\x49\xa9\x66"
	idTimestampScale  = "\x2a\xd7\xb1"
	idTracks          = "\x16\x54\xae\x6b"
	idTrack           = "\xae"
	idTrackNumber     = "\xd7"
	idTrackType       = "\x83"
	idCodec           = "\x86"
	idDefaultDuration = "\x23\xe3\x83"
	idVideo           = "\xe0"
	idPixelWidth      = "\xb0"
	idPixelHeight     = "\xba"
	idFourCC          = "\x2e\xb5\x24"
	idAudio           = "\xe1"
	idSampleRate      = "\xb5"
	idChannels        = "\x9f"
	idBitDepth        = "\x62\x64"
	idCluster         = "\x1f\x43\xb6\x75"
	idTimestamp       = "\xe7"
	idSimpleBlock     = "\xa3"
)

const (
	videoTrack, audioTrack = 1, 2 // These are the numbers of the tracks, and also of their types.
	tickNanoseconds        = 1000
	unknownSize            = 1<<56 - 1
)

// elementHead returns what comes before that many bytes of an element's contents.
func elementHead(id string, size int) []byte {
	return binary.BigEndian.AppendUint64([]byte(id), 1<<56|uint64(size))
}

func element(id string, contents ...[]byte) []byte {
	joined := slices.Concat(contents...)
	return append(elementHead(id, len(joined)), joined...)
}

func number[N int | uint64](id string, n N) []byte {
	return element(id, binary.BigEndian.AppendUint64(nil, uint64(n)))
}

// matroskaHeader returns all that comes before the first block.
func matroskaHeader(f format) []byte {
	track := func(n int, codec string, settings ...[]byte) []byte {
		kind := slices.Concat(number(idTrackNumber, n), number(idTrackType, n), element(idCodec, []byte(codec)))
		return element(idTrack, kind, slices.Concat(settings...))
	}
	video := element(idVideo,
		number(idPixelWidth, f.size.X), number(idPixelHeight, f.size.Y), element(idFourCC, []byte("RGBA")))
	audio := element(idAudio,
		number(idSampleRate, math.Float64bits(stage.SampleRate)), number(idChannels, 2), number(idBitDepth, 16))
	return slices.Concat(
		element(idHeader, element(idDocType, []byte("matroska"))),
		elementHead(idSegment, unknownSize),
		element(idInfo, number(idTimestampScale, tickNanoseconds)),
		element(idTracks,
			track(videoTrack, "V_UNCOMPRESSED", number(idDefaultDuration, int(1e9/f.fps)), video),
			track(audioTrack, "A_PCM/INT/LIT", audio)),
	)
}

// writeBlock writes the data of one track that begins at a time, in a cluster of its own.
func writeBlock(w io.Writer, track byte, seconds float64, data []byte) error {
	const keyFrame = 0x80
	flags := []byte{0x80 | track, 0, 0, keyFrame}
	ticks := int(math.Round(max(seconds, 0) * 1e9 / tickNanoseconds))
	block := slices.Concat(number(idTimestamp, ticks), elementHead(idSimpleBlock, len(flags)+len(data)), flags)
	if _, err := w.Write(append(elementHead(idCluster, len(block)+len(data)), block...)); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}
