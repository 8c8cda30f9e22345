package live

import (
	"encoding/binary"
	"io"
)

// wavFormat is the format chunk of a WAV file. Mask is 0 unless the chunk has its extensible form.
type wavFormat struct {
	_        uint16
	Channels uint16
	_        [16]byte
	Mask     uint32
}

// readWAVHeader reads what ffmpeg writes before the first sample.
func readWAVHeader(r io.Reader) (format wavFormat, err error) {
	if _, err := io.CopyN(io.Discard, r, int64(len("RIFFsizeWAVE"))); err != nil {
		return format, err
	}
	for {
		var chunk struct {
			ID   [4]byte
			Size uint32
		}
		if err := binary.Read(r, binary.LittleEndian, &chunk); err != nil {
			return format, err
		}
		if string(chunk.ID[:]) == "data" {
			return format, nil
		}
		body := make([]byte, chunk.Size+chunk.Size%2)
		if _, err := io.ReadFull(r, body); err != nil {
			return format, err
		}
		if string(chunk.ID[:]) == "fmt " {
			padded := make([]byte, binary.Size(format))
			copy(padded, body)
			_, _ = binary.Decode(padded, binary.LittleEndian, &format) // it is long enough
		}
	}
}
