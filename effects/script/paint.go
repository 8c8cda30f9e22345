package script

import (
	"cmp"
	"context"
	"image"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/canvas"
	"github.com/weft/weft/internal/diag"
)

// Paint runs an effect's asyncInit to its end, in a runtime of its own and after its onInit. Timers
// fire in order, but without waiting. update receives a private copy of each canvas that the script
// uploads, top row first: the last upload of each texture always, earlier ones a few times a second.
// It is called from one goroutine at a time, and never after Paint returns.
//
// Once ctx is done the script is stopped and Paint returns ctx.Err(). Any other error is a diag.List.
func Paint(ctx context.Context, def *effects.Definition, width, height int, params map[string]effects.Value,
	log func(string), update func(texture string, pixels *image.NRGBA)) error {
	defer observe(ctx, def)()
	in, err := prepare(def, log)
	if err != nil {
		return err
	}
	p := &painter{
		Instance: in, ctx: ctx, def: def, update: update,
		queue: canvas.NewQueue(ctx), canvases: map[*goja.Object]*canvas.Canvas{},
	}
	err = p.paint(width, height, params)
	p.queue.Close()
	return cmp.Or(ctx.Err(), err)
}

// ObservePainting arranges for began to be called at the start of each Paint in this process, so that an effect that
// hangs or kills the process can be named. Of the two functions that began returns, ended is called at the end of that
// Paint, and stopping is called before it if the Paint is cancelled. Call ObservePainting before any Paint.
func ObservePainting(began func(def *effects.Definition) (stopping, ended func())) {
	paintBegan = began
}

var paintBegan = func(*effects.Definition) (stopping, ended func()) { return func() {}, func() {} }

// observe tells the observer that a Paint has begun, and returns the function to call when it ends.
func observe(ctx context.Context, def *effects.Definition) (end func()) {
	stopping, ended := paintBegan(def)
	notified := make(chan struct{})
	unregister := context.AfterFunc(ctx, func() {
		stopping()
		close(notified)
	})
	return func() {
		if !unregister() {
			<-notified
		}
		ended()
	}
}

// painter is the state of one Paint.
type painter struct {
	*Instance
	ctx      context.Context
	def      *effects.Definition
	update   func(texture string, pixels *image.NRGBA)
	queue    *canvas.Queue
	canvases map[*goja.Object]*canvas.Canvas // By their elements.

	timers []timer // They are in the order in which they fire.
	now    float64 // The script's time, in milliseconds. It jumps to each timer in turn.
	lastID int64
}

type timer struct {
	id   int64
	at   float64
	call goja.Callable
	args []goja.Value
}

func (p *painter) paint(width, height int, params map[string]effects.Value) error {
	p.install()
	if err := p.start(); err != nil || !p.has.AsyncInit {
		return err
	}
	p.sandbox.guard(paintTime)
	defer p.sandbox.release()
	defer context.AfterFunc(p.ctx, func() { p.sandbox.stop("was cancelled") })()

	var result goja.Value
	err := p.step("asyncInit", func() (err error) {
		context := p.sandbox.NewObject()
		set(context, "width", width)
		set(context, "height", height)
		set(context, "params", p.object(params))
		set(context, "updateTexture", p.updateTexture)
		set(context, "isCancelled", func(goja.FunctionCall) goja.Value { return p.sandbox.ToValue(p.ctx.Err() != nil) })
		result, err = p.call("asyncInit", context)
		return err
	})
	for err == nil && len(p.timers) > 0 {
		next := p.timers[0]
		p.timers = p.timers[1:]
		p.now = next.at
		err = p.step("asyncInit", func() error {
			_, err := next.call(goja.Undefined(), next.args...)
			return err
		})
	}
	if err != nil {
		return err
	}
	if isPending(result) {
		at := p.sandbox.module.member("asyncInit")
		return diag.List{diag.Errorf(at, "hook-result", "asyncInit waits for something that never happens")}
	}
	p.queue.Flush()
	return nil
}

func isPending(v goja.Value) bool {
	if v.ExportType() != reflect.TypeFor[*goja.Promise]() {
		return false
	}
	return v.Export().(*goja.Promise).State() == goja.PromiseStatePending
}

// install adds the browser's globals that a painting script uses: canvases and timers.
func (p *painter) install() {
	global, document := p.sandbox.GlobalObject(), p.sandbox.NewObject()
	set(document, "createElement", func(tag string) *goja.Object {
		if tag != "canvas" {
			panic(p.sandbox.NewTypeError("only a canvas can be created, not %q", tag))
		}
		return p.newCanvas(300, 150)
	})
	set(global, "document", document)
	set(global, "OffscreenCanvas", func(call goja.ConstructorCall) *goja.Object {
		return p.newCanvas(call.Argument(0).ToInteger(), call.Argument(1).ToInteger())
	})
	set(global, "setTimeout", p.setTimeout)
	set(global, "clearTimeout", func(id int64) {
		p.timers = slices.DeleteFunc(p.timers, func(t timer) bool { return t.id == id })
	})
}

func (p *painter) newCanvas(width, height int64) *goja.Object {
	c := newCanvasBinding(p.sandbox.Runtime, p.queue, width, height)
	p.canvases[c.element] = c.Canvas
	return c.element
}

func (p *painter) setTimeout(call goja.FunctionCall) goja.Value {
	function, ok := goja.AssertFunction(call.Argument(0))
	if !ok {
		panic(p.sandbox.NewTypeError("setTimeout needs a function"))
	}
	p.lastID++
	t := timer{id: p.lastID, at: p.now + float64(max(call.Argument(1).ToInteger(), 0)), call: function}
	if len(call.Arguments) > 2 {
		t.args = slices.Clone(call.Arguments[2:])
	}
	i, _ := slices.BinarySearchFunc(p.timers, t, func(a, b timer) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.id, b.id))
	})
	p.timers = slices.Insert(p.timers, i, t)
	return p.sandbox.ToValue(t.id)
}

func (p *painter) updateTexture(call goja.FunctionCall) goja.Value {
	texture := call.Argument(0).String()
	element, _ := call.Argument(1).(*goja.Object)
	source := p.canvases[element]
	if _, declared := p.def.Texture(texture); !declared && texture != p.def.ExternalTexture {
		panic(p.sandbox.NewTypeError("the effect declares no texture %q", texture))
	}
	if source == nil {
		panic(p.sandbox.NewTypeError("updateTexture needs a canvas"))
	}
	source.Snapshot(texture, func(pixels *image.NRGBA) { p.update(texture, pixels) })
	return goja.Undefined()
}
