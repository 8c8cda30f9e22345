package player

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

// surveyEvery is how often a playing player times its passes and refreshes an inspection.
const surveyEvery = 250 * time.Millisecond

// shoot is what one frame is asked to bring back, and where each part goes.
type shoot struct {
	*session
	plan     *plan.Plan // the one that draws the frame
	taps     map[graph.NodeID][]plan.Tap
	frame    *engine.Frame
	pictures []func(engine.Picture) // one for each view
	values   []*effects.Value       // one for each inspected slot
	reports  []PassReport
	passes   []int // the plan's pass for each report
}

// arrange asks a frame for everything that the scene shows. tuned may be nil.
func (s *session) arrange(w wishes, frame *engine.Frame, tuned *boost) *shoot {
	sh := &shoot{session: s, plan: s.loader.plan, taps: s.loader.taps, frame: frame}
	if tuned != nil {
		sh.plan, sh.taps, frame.Tuned = tuned.plan, tuned.taps, true
	}
	sh.viewer(w.scene)
	sh.output(w.scene.Output)
	sh.thumbnails(w)
	if !w.playing || time.Since(s.surveyed) > surveyEvery {
		s.surveyed, frame.Profile = time.Now(), true
		sh.inspect(&w.scene)
	}
	return sh
}

func (sh *shoot) add(view engine.View, to func(engine.Picture)) {
	if view.Size.X > 0 && view.Size.Y > 0 {
		sh.frame.Views, sh.pictures = append(sh.frame.Views, view), append(sh.pictures, to)
	}
}

func into(picture **image.RGBA) func(engine.Picture) {
	return func(p engine.Picture) { *picture = p.RGBA() }
}

// tap returns where to look at a node: at its volume or geometry if that is asked for and it has one.
func (sh *shoot) tap(id graph.NodeID, signal effects.Signal) (plan.Tap, bool) {
	taps := sh.taps[id]
	if len(taps) == 0 {
		return plan.Tap{}, false
	}
	i := slices.IndexFunc(taps, func(t plan.Tap) bool { return t.Signal == signal && signal != effects.Picture })
	if i < 0 {
		i = max(slices.IndexFunc(taps, func(t plan.Tap) bool { return t.Chief }), 0)
	}
	tap := taps[i]
	if t := sh.plan.Textures[tap.Texture]; tap.Signal == effects.Geometry && t.Height == t.Width*t.Width {
		tap.Signal = effects.Volume // a volume's own normals are an atlas like it
	}
	return tap, true
}

func (sh *shoot) viewer(scene Scene) {
	st := &sh.status
	viewed := cmp.Or(scene.View, sh.loader.doc.Output)
	st.Signals, st.Compared = nil, nil
	for _, tap := range sh.taps[viewed] {
		st.Signals = append(st.Signals, tap.Signal)
	}
	view := engine.View{Size: scene.ViewSize, Backdrop: engine.Checkerboard, Look: scene.Look}
	var ok bool
	if view.Tap, ok = sh.tap(scene.Compare, scene.Signal); ok && scene.Compare != "" {
		sh.add(view, into(&st.Compared))
	}
	if view.Tap, ok = sh.tap(viewed, scene.Signal); !ok {
		return
	}
	sh.add(view, into(&st.Picture))
	if scene.Probing {
		sh.add(probe(view.Tap, scene.Probe), func(p engine.Picture) { st.Pixel = p.Floats(0, 0) })
	}
}

// probe returns the view of the one texel at a place, in fractions of the texture from the top left.
func probe(tap plan.Tap, place [2]float64) engine.View {
	const speck = 1e-9 // of the picture, so that the one pixel's centre is the place itself
	region := engine.Region{X: place[0], Y: place[1], Width: speck, Height: speck}
	return engine.View{Tap: tap, Size: image.Pt(1, 1), Backdrop: engine.Raw, Look: engine.Look{Region: region}}
}

func (sh *shoot) output(out engine.Output) {
	sh.status.Output = nil
	if out.Window != 0 && sh.window.fault(out.Window) == "" {
		sh.frame.Output = out
		return
	}
	sh.add(out.View(sh.plan), into(&sh.status.Output))
}

func (sh *shoot) thumbnails(w wishes) {
	stale := sh.thumbs.choose(w.scene, w.playing, func(id graph.NodeID) bool { return sh.taps[id] != nil })
	if len(stale) == 0 {
		return
	}
	pictures := make(map[graph.NodeID]*image.RGBA, len(w.scene.Thumbnails))
	maps.Copy(pictures, sh.status.Thumbnails)
	maps.DeleteFunc(pictures, func(id graph.NodeID, _ *image.RGBA) bool { return !sh.thumbs.inView(id) })
	sh.status.Thumbnails = pictures
	for _, id := range stale {
		tap, _ := sh.tap(id, effects.Picture)
		sh.add(engine.View{Tap: tap, Size: w.scene.ThumbnailSize, Backdrop: engine.Checkerboard}, func(p engine.Picture) { pictures[id] = p.RGBA() })
	}
}

// deliver puts a frame's results where they belong.
func (sh *shoot) deliver(r engine.Result) {
	for i, to := range sh.pictures {
		to(r.Pictures[i])
	}
	for i, to := range sh.values {
		*to = r.Values[i]
	}
	for i, pass := range sh.passes {
		if pass < len(r.Times) {
			sh.reports[i].Time = r.Times[pass]
		}
	}
	if sh.frame.Profile {
		sh.status.Inspected = sh.reports
	}
}
