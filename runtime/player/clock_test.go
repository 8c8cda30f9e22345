package player

import (
	"slices"
	"sync"
	"time"
)

// fakeClock is a clock that moves only when a test moves it.
type fakeClock struct {
	armed chan struct{} // gets a token when a timer is set

	mu     sync.Mutex
	now    time.Time
	timers []*fakeTimer // the earliest first
}

type fakeTimer struct {
	at time.Time
	f  func()
}

func newFakeClock() *fakeClock {
	return &fakeClock{now: time.Unix(1e9, 0), armed: make(chan struct{}, 1)}
}

func (c *fakeClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *fakeClock) AfterFunc(d time.Duration, f func()) func() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	timer := &fakeTimer{c.now.Add(d), f}
	c.timers = append(c.timers, timer)
	slices.SortStableFunc(c.timers, func(a, b *fakeTimer) int { return a.at.Compare(b.at) })
	signal(c.armed)
	return func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		i := slices.Index(c.timers, timer)
		if i >= 0 {
			c.timers = slices.Delete(c.timers, i, i+1)
		}
		return i >= 0
	}
}

// fireNext moves to the earliest timer and runs it. It reports false, and stays, if there is none up to limit.
func (c *fakeClock) fireNext(limit time.Time) bool {
	c.mu.Lock()
	if len(c.timers) == 0 || c.timers[0].at.After(limit) {
		c.mu.Unlock()
		return false
	}
	timer := c.timers[0]
	c.timers = c.timers[1:]
	if timer.at.After(c.now) {
		c.now = timer.at
	}
	c.mu.Unlock()
	timer.f()
	return true
}

// jumpTo sets the time, and runs no timer.
func (c *fakeClock) jumpTo(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = now
}

func (c *fakeClock) timersSet() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.timers)
}

// signal leaves a token in a channel, unless one is there.
func signal(tokens chan struct{}) {
	select {
	case tokens <- struct{}{}:
	default:
	}
}
