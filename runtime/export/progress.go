package export

import (
	"sync"
	"time"
)

// Progress is how far a job has come.
type Progress struct {
	Done, Total int           // frames; Total is 0 for an Endless stream
	Left        time.Duration // an estimate; 0 until there is one
}

// meter counts finished frames.
type meter struct {
	mu       sync.Mutex
	progress Progress
	first    time.Time // when the first frame was done: it alone pays for compiling, and for playing up to it
	report   func(Progress)
}

func (m *meter) start(frames Range, report func(Progress)) {
	if frames.Last != Endless {
		m.progress.Total = frames.count()
	}
	if m.report = report; report != nil {
		report(m.progress)
	}
}

func (m *meter) count() {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	p := &m.progress
	if p.Done++; p.Done == 1 {
		m.first = time.Now()
	} else if p.Total > 0 {
		p.Left = time.Since(m.first) / time.Duration(p.Done-1) * time.Duration(p.Total-p.Done)
	}
	m.report(*p)
}
