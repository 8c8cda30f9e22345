package ui

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// TimeUnit is a way to show a time.
type TimeUnit uint8

// The units.
const (
	InSeconds TimeUnit = iota
	InFrames
	InBeats // as a bar and a beat, both counted from 1
)

// Format spells a time, such as "2.50", "1:02.50", "75" or "3:2.50".
func (u TimeUnit) Format(seconds float64, t graph.Timeline) string {
	switch u {
	case InFrames:
		return strconv.Itoa(t.Frame(seconds))
	case InBeats:
		beats := math.Round(t.Tempo.Beat(seconds)*100) / 100
		perBar := float64(t.Tempo.Bar())
		bar := math.Floor(beats / perBar)
		return fmt.Sprintf("%d:%.2f", int(bar)+1, beats-bar*perBar+1)
	}
	seconds = math.Round(seconds*100) / 100
	if seconds >= 60 {
		return fmt.Sprintf("%d:%05.2f", int(seconds/60), math.Mod(seconds, 60))
	}
	return fmt.Sprintf("%.2f", seconds)
}

// Parse reads a typed time and returns it in seconds. The text may be a marker's name, or what Format gives.
// A last letter s, f or b chooses another unit, and a sign counts from the time now.
func (u TimeUnit) Parse(text string, now float64, t graph.Timeline) (float64, error) {
	text = strings.TrimSpace(text)
	seconds, ok := u.parseNumbers(strings.ToLower(text), now, t)
	if ok {
		return seconds, nil
	}
	for _, m := range t.Markers {
		if text != "" && strings.EqualFold(m.Name, text) {
			return m.Time, nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a time: type 2.5, 1:30, 75f, 8b, +10f or the name of a marker", text)
}

func (u TimeUnit) parseNumbers(text string, now float64, t graph.Timeline) (float64, bool) {
	for unit, suffix := range [...]string{InSeconds: "s", InFrames: "f", InBeats: "b"} {
		if rest, found := strings.CutSuffix(text, suffix); found {
			return TimeUnit(unit).parseIn(rest, now, t, false)
		}
	}
	return u.parseIn(text, now, t, true)
}

// parseIn reads a time that has no suffix. If inBars is set, a single number of the unit InBeats is a bar, as on
// the ruler. Otherwise it is a count of beats.
func (u TimeUnit) parseIn(text string, now float64, t graph.Timeline, inBars bool) (float64, bool) {
	unsigned := strings.TrimLeft(text, "+-")
	var numbers []float64
	for part := range strings.SplitSeq(strings.ReplaceAll(unsigned, ",", "."), ":") {
		n, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || !(n >= 0 && n < 1e9) {
			return 0, false
		}
		numbers = append(numbers, n)
	}
	relative := unsigned != text
	radix := 60.0
	if u == InBeats {
		radix = float64(t.Tempo.Bar())
		if inBars && !relative && len(numbers) == 1 {
			numbers = append(numbers, 1)
		}
	}
	count := 0.0
	for _, n := range numbers {
		count = count*radix + n
	}
	length := count * [...]float64{InSeconds: 1, InFrames: 1 / t.Rate(), InBeats: 60 / t.Tempo.Rate()}[u]
	switch {
	case len(numbers) > [...]int{InSeconds: 3, InFrames: 1, InBeats: 2}[u]:
		return 0, false
	case text[0] == '-':
		return now - length, true
	case relative:
		return now + length, true
	case u == InBeats && len(numbers) == 2: // Bars and beats count from 1.
		return t.Tempo.Seconds(count - radix - 1), true
	case u == InBeats:
		return t.Tempo.Seconds(count), true
	}
	return length, true
}

// PlayheadField shows the time under the playhead. After a click, a time can be typed.
type PlayheadField struct {
	area  widget.Area
	field widget.Field
}

// Layout draws the field over r.
func (p *PlayheadField) Layout(c *widget.Context, r image.Rectangle, st *State, unit TimeUnit) {
	shown := unit.Format(st.Seconds(), st.Project.Timeline)
	if !p.field.Editing(c) && p.area.Clicked(c, r) {
		p.field.Edit(shown)
	}
	if !p.field.Editing(c) {
		area := c.Clip(r)
		pointer.CursorText.Add(c.Ops)
		area.Pop()
		c.Box(r, theme.Sunken)
		c.TextCenter(r, shown, theme.Body.In(theme.Accent))
		p.area.Tip(c, r, "Type a time: 2.5, 1:30, 75f, 8b, +10f or a marker's name")
		return
	}
	p.area = widget.Area{}
	text, typed := p.field.Layout(c, r, shown, theme.Body)
	if !typed {
		return
	}
	if seconds, err := unit.Parse(text, st.Seconds(), st.Project.Timeline); err != nil {
		st.Do(Refuse{Reason: err})
	} else {
		st.SeekTo(seconds)
	}
}
