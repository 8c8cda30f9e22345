package play

import (
	"errors"
	"slices"

	"github.com/weft/weft/app/editor/output"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/player"
)

func warning(text string) diag.Diagnostic { return diag.Warningf(diag.Span{}, "play", "%s", text) }

func (s *show) warn(err error) {
	s.lost = s.lost || errors.Is(err, output.ErrWindow)
	s.Report(diag.List{warning(err.Error())})
}

// faults lists all that is wrong with the picture, the devices and the outputs just now.
func (s *show) faults(status player.Status) diag.List {
	devices := s.player.Live().Status()
	texts := []string{
		devices.InputFault, devices.TrackFault, devices.SpeakerFault, devices.OSCFault, devices.FeedbackFault,
	}
	if len(devices.MIDI) > 0 || s.Live.FollowClock || s.doc.Reads().Has(expr.OnNotes|expr.OnKnobs) {
		texts = append(texts, devices.MIDIFault)
	}
	if status.Err != nil {
		texts = append(texts, status.Err.Error())
	}
	for _, o := range s.outputs.Setup().Outputs {
		if !s.outputs.IsOn(o.ID) {
			continue
		}
		if fault := s.outputs.Status(o, s.size()).Fault; fault != nil {
			texts = append(texts, o.Title()+": "+fault.Error())
		}
	}
	faults := slices.Clone(status.Problems)
	for _, text := range texts {
		if text != "" {
			faults.Add(warning(text))
		}
	}
	return faults
}

// reportNew reports the faults that the last call did not have.
func (s *show) reportNew(faults diag.List) {
	present := map[string]bool{}
	s.Report(slices.DeleteFunc(faults, func(d diag.Diagnostic) bool {
		present[d.String()] = true
		return s.reported[d.String()]
	}))
	s.reported = present
}
