package engine

import (
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/model"
	"github.com/weft/weft/runtime/plan"
)

// poseFeed is the state of a feed that holds the pose of a model.
type poseFeed struct {
	rig      *model.Rig // nil if the model could not be read
	duration float64    // of the animation that plays
	seconds  float64    // the time in it that the texture shows
}

// startPose reads the model, and shows the start of the feed's animation.
func (f *feed) startPose(source *plan.Feed) error {
	defer f.engine.announceRead(source)()
	m, err := source.Model()
	f.fault = err
	if err != nil {
		return nil
	}
	f.pose.rig = m.Rig
	if source.Part != model.None {
		f.pose.duration = m.Rig.Animations()[source.Part].Duration
	}
	return f.showPose(source, 0)
}

// updatePose shows the pose at a playhead.
func (f *feed) updatePose(source *plan.Feed, playhead media.Playhead) error {
	if f.pose.duration == 0 {
		return f.fault
	}
	seconds, _ := playhead.Place(f.pose.duration)
	if seconds == f.pose.seconds {
		return nil
	}
	return f.showPose(source, seconds)
}

func (f *feed) showPose(source *plan.Feed, seconds float64) error {
	f.pose.seconds = seconds
	return f.texture.read().Write(media.ListTexels(f.pose.rig.Table(source.Part, seconds), 4))
}
