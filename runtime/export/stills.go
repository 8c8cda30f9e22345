package export

import (
	"cmp"
	"errors"
	"iter"
	"os"
	"sync"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/runtime/encode"
)

// stillSink writes a file for each frame. A frame of a sequence that replaces no file is committed as soon as it
// is complete. Every other file stays temporary until the whole job has succeeded.
type stillSink struct {
	*resolvedJob
	still encode.Still

	mu      sync.Mutex
	waiting []*atomicfile.TempFile
}

func (r *resolvedJob) openStills() (_ sink, err error) {
	still := encode.Still{Size: r.Size, Depth: r.Depth, Opaque: r.Opaque, Quality: r.Quality}
	s := &stillSink{resolvedJob: r, still: still}
	if r.Embed {
		s.still.Embedded.Project, err = r.embeddedProject()
	}
	return s, err
}

func (s *stillSink) write(frame int, bands iter.Seq[[]byte]) error {
	temp, err := atomicfile.NewTempFile(s.path(frame))
	if err != nil {
		return err
	}
	if whole, err := s.encode(temp.Name, frame, bands); err != nil || !whole {
		temp.Discard()
		return temp.RewriteError(err)
	}
	if s.isSequence() && !temp.Replaces {
		return temp.Commit()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = append(s.waiting, temp)
	return nil
}

// encode writes a frame to the file at path. It reports whether all the rows of the frame arrived.
func (s *stillSink) encode(path string, frame int, bands iter.Seq[[]byte]) (whole bool, err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return false, err
	}
	still := s.still
	if s.Embed {
		still.Embedded.Frame = &encode.Frame{
			Number: frame, FPS: s.FPS, Samples: s.Samples, Opaque: s.Opaque, Shutter: s.Shutter, Seamless: s.Seamless,
		}
	}
	w := s.format.still(file, still)
	left := s.Size.X * s.Size.Y * s.encoding.PixelBytes()
	for rows := range bands {
		if err = w.WriteRows(rows); err != nil {
			break
		}
		left -= len(rows)
	}
	return left == 0, cmp.Or(err, file.Close())
}

func (s *stillSink) commit() error {
	var faults []error
	for _, temp := range s.waiting {
		faults = append(faults, temp.Commit())
	}
	return errors.Join(faults...)
}

func (s *stillSink) discard() {
	for _, temp := range s.waiting {
		temp.Discard()
	}
}
