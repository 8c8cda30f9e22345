package ui

// Frame returns the frame under the playhead, which lies within the project's duration.
func (s *State) Frame() int { return s.Status.Frame % s.Project.Frames() }

// Seconds returns the time under the playhead.
func (s *State) Seconds() float64 { return s.Project.Timeline.Seconds(s.Frame()) }

// SeekTo moves the playhead to the frame of the project that is nearest to a time.
func (s *State) SeekTo(seconds float64) {
	s.Do(Seek{Frame: min(max(s.Project.Timeline.Frame(seconds), 0), s.Project.Frames()-1)})
}

// Cache is the action that starts or stops keeping drawn frames, so that they play at the full rate.
type Cache struct{ On bool }

func (Cache) isAction() {}
