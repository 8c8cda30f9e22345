package ui

import (
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/widget"
)

// TimeSetting is one number of a project's timeline, with all that a slider needs to edit it.
type TimeSetting struct {
	Name  string
	Scale widget.Scale
	Value func(project *graph.Document) float64
	Edit  func(project *graph.Document, v float64) graph.Edit
}

// DurationSetting is the length of the project.
var DurationSetting = TimeSetting{
	Name:  "Duration",
	Scale: LoopScale,
	Value: (*graph.Document).Duration,
	Edit:  func(_ *graph.Document, v float64) graph.Edit { return graph.SetDuration{Seconds: v} },
}

// LoopSetting is the length of the project's loop.
var LoopSetting = TimeSetting{
	Name:  "Loop",
	Scale: LoopScale,
	Value: func(d *graph.Document) float64 { return d.Loop },
	Edit:  func(_ *graph.Document, v float64) graph.Edit { return graph.SetLoop{Seconds: v} },
}

// TimeSettings lists the settings of a project's timeline.
var TimeSettings = [...]TimeSetting{
	{
		Name:  "Frame rate",
		Scale: widget.Scale{Min: graph.MinFPS, Max: graph.MaxFPS, Step: 1, Loose: true, Unit: " fps"},
		Value: func(d *graph.Document) float64 { return d.Timeline.Rate() },
		Edit:  func(_ *graph.Document, v float64) graph.Edit { return graph.SetFrameRate{FPS: v} },
	},
	DurationSetting,
	LoopSetting,
	{
		Name:  "Tempo",
		Scale: widget.Scale{Min: graph.MinBPM, Max: graph.MaxBPM, Step: 1, Loose: true, Unit: " BPM"},
		Value: func(d *graph.Document) float64 { return d.Timeline.Tempo.Rate() },
		Edit:  tempoEdit(func(t *graph.Tempo, v float64) { t.BPM = v }),
	},
	{
		Name:  "First beat",
		Scale: widget.Scale{Min: -graph.MaxDuration, Max: graph.MaxDuration, Step: 0.01, Loose: true, Unit: " s"},
		Value: func(d *graph.Document) float64 { return d.Timeline.Tempo.Offset },
		Edit:  tempoEdit(func(t *graph.Tempo, v float64) { t.Offset = v }),
	},
	{
		Name:  "Beats in a bar",
		Scale: widget.Scale{Min: 1, Max: graph.MaxBeatsPerBar, Whole: true, Loose: true},
		Value: func(d *graph.Document) float64 { return float64(d.Timeline.Tempo.Bar()) },
		Edit:  tempoEdit(func(t *graph.Tempo, v float64) { t.BeatsPerBar = int(v) }),
	},
}

func tempoEdit(set func(*graph.Tempo, float64)) func(*graph.Document, float64) graph.Edit {
	return func(d *graph.Document, v float64) graph.Edit {
		tempo := d.Timeline.Tempo
		set(&tempo, v)
		return graph.SetTempo{Tempo: tempo}
	}
}
