package encode

import (
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"os"
)

// setMovieSize overwrites the size that a QuickTime file declares for its first track, which is its video.
//
// HAP is coded in blocks of 4x4 pixels. ffmpeg writes only whole blocks, and declares the padded size. A decoder
// drops the pixels that lie beyond the declared size, so declaring the true size removes the padding.
func setMovieSize(path string, size image.Point) (err error) {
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
	fixedPointSize := binary.BigEndian.AppendUint64(nil, width<<48|height<<16)
	wholeSize := binary.BigEndian.AppendUint32(nil, uint32(width<<16|height))
	_, errHeader = file.WriteAt(fixedPointSize, headerEnd-8)
	_, errDescription = file.WriteAt(wholeSize, description+sizeInDescription)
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
		if length == 1 { // The box is over 4 GiB, and its length follows its name.
			length = int64(binary.BigEndian.Uint64(head[8:]))
		}
		end = start + length
		switch {
		case length < 8:
			return 0, 0, errors.New("ffmpeg wrote a movie that is not whole")
		case string(head[4:8]) == names[0]:
			start += 8
			names = names[1:]
		default:
			start = end
		}
	}
	return start, end, nil
}
