package control

import (
	"math"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
)

// barsPerLoop is the length that a tempo gives to a loop which is not yet a whole number of beats.
const barsPerLoop = 4

// NudgeBeats is how far one nudge moves the picture against the music.
const NudgeBeats = 1.0 / 32

// loopBeats returns the number of beats that the document's loop keeps when its tempo is set.
func loopBeats(doc *graph.Document) int {
	tempo := doc.Timeline.Tempo
	beats := doc.Loop * tempo.Rate() / 60
	isUntouched := doc.Loop == graph.DefaultLoop && tempo.BPM == 0
	if whole := math.Round(beats); !isUntouched && whole >= 1 && math.Abs(beats-whole) < 1e-6 {
		return int(whole)
	}
	return barsPerLoop * tempo.Bar()
}

// SetTempo sets the tempo, and gives the loop the length that goes with it. If continues is set, a run of such calls
// is one undo step.
func (c *Controller) SetTempo(bpm float64, continues bool) {
	doc := c.config.Doc()
	tempo := doc.Timeline.Tempo
	bpm = min(max(bpm, graph.MinBPM), graph.MaxBPM)
	if doc.Audio == "" {
		tempo.Offset *= tempo.Rate() / bpm // The first beat keeps its place in the loop.
	}
	tempo.BPM = bpm
	if !continues {
		c.subject = ""
	}
	c.setTempo(tempo)
}

func (c *Controller) setTempo(tempo graph.Tempo) {
	set := graph.SetTempo{Tempo: tempo}
	loop := graph.SetLoop{Seconds: float64(loopBeats(c.config.Doc())) * 60 / tempo.Rate()}
	c.edit("tempo", graph.Batch{Name: set.Label(), Edits: []graph.Edit{loop, set}})
}

// Tap marks a beat. From the second in a row, it sets the tempo and moves the picture's nearest beat to the tap.
func (c *Controller) Tap(at time.Time) {
	if bpm := c.hub.TapTempo(at); bpm > 0 {
		c.SetTempo(bpm, true)
		c.config.Player.Align(at, 1)
	}
}

// Downbeat moves the start of the picture's nearest bar to a time.
func (c *Controller) Downbeat(at time.Time) {
	c.config.Player.Align(at, float64(c.config.Doc().Timeline.Tempo.Bar()))
}

// followAudioFile takes the tempo of the document's audio file, once for each version of it, if the sound is followed
// and is not that of the live input.
func (c *Controller) followAudioFile(status live.Status) {
	outline := status.Waveform
	if !status.FollowSound || status.Listen {
		outline = nil
	}
	if outline != c.outline && outline != nil && outline.Tempo.BPM > 0 {
		tempo := outline.Tempo
		tempo.BeatsPerBar = c.config.Doc().Timeline.Tempo.BeatsPerBar
		c.edit("", graph.SetTempo{Tempo: tempo})
	}
	c.outline = outline
}

// BeatInBar returns the beat of its bar in which a frame lies, counted from 0, and the part of that beat that is over.
func BeatInBar(doc *graph.Document, frame int) (beat int, fraction float64) {
	position := doc.Timing().At(doc.Timeline.Seconds(frame)).Beat
	whole := math.Floor(position)
	bar := doc.Timeline.Tempo.Bar()
	return (int(whole)%bar + bar) % bar, position - whole
}
