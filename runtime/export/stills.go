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

// stills writes a file for each frame. A new frame of a sequence appears as soon as it is whole.
// Any other file waits for the job to succeed.
type stills struct {
	*task
	still encode.Still

	mu      sync.Mutex
	waiting []*atomicfile.Draft
}

func (t *task) openStills() (_ sink, err error) {
	s := &stills{task: t, still: encode.Still{Size: t.Size, Depth: t.Depth, Opaque: t.Opaque, Quality: t.Quality}}
	if t.Embed {
		s.still.Embedded.Project, err = t.embeddedProject()
	}
	return s, err
}

func (s *stills) write(frame int, bands iter.Seq[[]byte]) error {
	draft, err := atomicfile.NewDraft(s.path(frame))
	if err != nil {
		return err
	}
	if whole, err := s.encode(draft.Name, frame, bands); err != nil || !whole {
		draft.Discard()
		return draft.Blame(err)
	}
	if s.isSequence() && !draft.Replaces {
		return draft.Commit()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = append(s.waiting, draft)
	return nil
}

func (s *stills) encode(path string, frame int, bands iter.Seq[[]byte]) (whole bool, err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return false, err
	}
	still := s.still
	if s.Embed {
		still.Embedded.Frame = &encode.Frame{Number: frame, FPS: s.FPS, Samples: s.Samples, Opaque: s.Opaque}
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

func (s *stills) commit() error {
	var faults []error
	for _, draft := range s.waiting {
		faults = append(faults, draft.Commit())
	}
	return errors.Join(faults...)
}

func (s *stills) discard() {
	for _, draft := range s.waiting {
		draft.Discard()
	}
}
