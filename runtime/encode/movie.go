package encode

import (
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"os"
)

// stateSize makes a QuickTime file give that size for its first track, which is its video.
//
// HAP is coded in blocks of 4x4, and a decoder drops the pixels of the last ones that lie beyond the size that
// the file gives. ffmpeg writes only whole blocks, and gives their size.
func stateSize(path string, size image.Point) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	_, headerEnd, errHeader := findBox(file, "moov", "trak", "tkhd")
	description, _, errDescription := findBox(file, "moov", "trak", "mdia", "minf", "stbl", "stsd")
	if err := cmp.Or(errHeader, errDescription); err != nil {
		return err
	}
	const sizeInDescription = 40
	width, height := uint64(size.X), uint64(size.Y)
	_, errHeader = file.WriteAt(binary.BigEndian.AppendUint64(nil, width<<48|height<<16), headerEnd-8)
	_, errDescription = file.WriteAt(binary.BigEndian.AppendUint32(nil, uint32(width<<16|height)), description+sizeInDescription)
	return cmp.Or(errHeader, errDescription)
}

// findBox returns the bounds of the contents of a box. Each name is that of a box within the one before.
func findBox(file io.ReaderAt, names ...string) (start, end int64, err error) {
	var head [16]byte
	for len(names) > 0 {
		if _, err := file.ReadAt(head[:], start); err != nil {
			return 0, 0, err
		}
		length := int64(binary.BigEndian.Uint32(head[:]))
		if length == 1 { // it is over 4 GiB
			length = int64(binary.BigEndian.Uint64(head[8:]))
		}
		switch end = start + length; {
		case length < 8:
			return 0, 0, errors.New("ffmpeg wrote a movie that is not whole")
		case string(head[4:8]) == names[0]:
			start, names = start+8, names[1:]
		default:
			start = end
		}
	}
	return start, end, nil
}
