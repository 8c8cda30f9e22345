package gpu

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

// maxMarks is the most timestamps that a Timer holds in a frame.
const maxMarks = 4096

// Timer measures work on the GPU's own clock. A nil Timer does nothing.
type Timer struct {
	queries  *wgpu.QuerySet
	resolved *Buffer
	readback *Readback
	marks    int

	// The binding does not tell the length of a tick, so it is measured against the wall clock.
	firstTick uint64
	firstTime time.Time
}

// NewTimer returns a timer, or nil if the adapter has no timestamps.
func (d *Device) NewTimer() (t *Timer, err error) {
	if !d.device.HasFeature(wgpu.FeatureNameTimestampQuery) {
		return nil, nil
	}
	t = &Timer{}
	t.queries, err = d.device.CreateQuerySet(&wgpu.QuerySetDescriptor{Type: wgpu.QueryTypeTimestamp, Count: maxMarks})
	if err != nil {
		return nil, wrapError(err)
	}
	if t.resolved, err = d.newBuffer(8*maxMarks, wgpu.BufferUsageQueryResolve|wgpu.BufferUsageCopySrc); err != nil {
		t.queries.Release()
		return nil, err
	}
	if t.readback, err = d.newReadback(8*maxMarks, 1); err != nil {
		t.queries.Release()
		t.resolved.Release()
		return nil, err
	}
	return t, nil
}

// Restart forgets the marks so far.
func (t *Timer) Restart() {
	if t != nil {
		t.marks = 0
	}
}

// Mark records the time at which the GPU gets to this point. Marks past the limit are left out.
func (e *Encoder) Mark(t *Timer) error {
	if t == nil || t.marks == maxMarks {
		return nil
	}
	t.marks++
	return wrapError(e.commands().WriteTimestamp(t.queries, uint32(t.marks-1)))
}

// FetchMarks records the copy of the timestamps that Timer.Read needs.
func (e *Encoder) FetchMarks(t *Timer) error {
	if t == nil || t.marks == 0 {
		return nil
	}
	if err := e.commands().ResolveQuerySet(t.queries, 0, uint32(t.marks), t.resolved.handle, 0); err != nil {
		return wrapError(err)
	}
	return e.CopyBuffer(t.readback.buffer, t.resolved)
}

// Read waits for the marks of a submitted frame, and returns the time between those of each pair.
func (t *Timer) Read() ([]time.Duration, error) {
	if t == nil || t.marks == 0 {
		return nil, nil
	}
	data := make([]byte, 8*maxMarks)
	t.readback.Start()
	if err := t.readback.Read(data); err != nil {
		return nil, err
	}
	tick := func(mark int) uint64 { return binary.LittleEndian.Uint64(data[8*mark:]) }
	length := t.tickLength(tick(t.marks-1), time.Now())
	spans := make([]time.Duration, t.marks/2)
	for i := range spans {
		spans[i] = time.Duration(float64(max(int64(tick(2*i+1)-tick(2*i)), 0)) * length)
	}
	return spans, nil
}

// tickLength returns the nanoseconds in a tick, given a timestamp that has just passed. Most drivers count
// nanoseconds, so the answer is 1 unless the two clocks differ by more than a factor of two after a second.
func (t *Timer) tickLength(tick uint64, now time.Time) float64 {
	if t.firstTick == 0 || tick <= t.firstTick {
		t.firstTick, t.firstTime = tick, now
	}
	elapsed := now.Sub(t.firstTime)
	length := float64(elapsed) / float64(tick-t.firstTick)
	if elapsed > time.Second && math.Abs(math.Log2(length)) > 1 {
		return length
	}
	return 1
}

// Release frees the timer.
func (t *Timer) Release() {
	if t != nil {
		t.queries.Release()
		t.resolved.Release()
		t.readback.Release()
	}
}
