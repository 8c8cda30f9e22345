package export

import (
	"sync"
	"time"
)

// Progress is how far a job has come.
type Progress struct {
	Done, Total int           // in frames; Total is 0 for an Endless stream
	Left        time.Duration // the estimated time that remains; 0 until there is an estimate
}

// progressMeter counts finished frames, and estimates the time that remains.
type progressMeter struct {
	mu       sync.Mutex
	progress Progress
	report   func(Progress)
	// first is when the first frame was finished. The estimate leaves that frame out, because its time includes
	// compiling the shaders and playing the frames before it.
	first time.Time
}

func (m *progressMeter) start(frames Range, report func(Progress)) {
	if frames.Last != Endless {
		m.progress.Total = frames.count()
	}
	m.report = report
	if report != nil {
		report(m.progress)
	}
}

func (m *progressMeter) frameDone() {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	p := &m.progress
	p.Done++
	if p.Done == 1 {
		m.first = time.Now()
	} else if p.Total > 0 {
		p.Left = time.Since(m.first) / time.Duration(p.Done-1) * time.Duration(p.Total-p.Done)
	}
	m.report(*p)
}
