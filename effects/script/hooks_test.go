package script

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

type values = map[string]effects.Value

// withHooks loads an effect whose hooks start on line 3.
func withHooks(t testing.TB, hooks string) *effects.Definition {
	t.Helper()
	return mustLoad(t, header+"export default new Effect({ "+fields+", textures: { a: {}, b: {} },\n"+hooks+"\n})")
}

func mustStart(t testing.TB, def *effects.Definition, log func(string)) *Instance {
	t.Helper()
	in, err := Start(def, log)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func wantUpdate(t *testing.T, in *Instance, uniforms, want values) {
	t.Helper()
	if got, err := in.Update(0.25, 0.5, uniforms); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v\nwant %v", got, err, want)
	}
}

func TestLifecycle(t *testing.T) {
	def := withHooks(t, `
		onInit() { this.state.phase = 0; console.log('init') },
		onUpdate({ time, delta, uniforms }) {
			this.state.phase += delta * uniforms.speed
			uniforms.tint[0] = 9
			const where = new Float32Array([time, uniforms.word.length])
			return { phase: this.state.phase, on: !uniforms.off, where, skipped: undefined }
		},
		onDestroy() { console.warn('destroy', this.state) }`)
	var lines []string
	first, second := mustStart(t, def, func(line string) { lines = append(lines, line) }), mustStart(t, def, nil)
	uniforms := values{
		"speed": effects.Number(2), "off": effects.Bool(false), "tint": effects.Vector(1), "word": effects.Text("abc"),
	}
	at := func(phase float64) values {
		return values{"phase": effects.Number(phase), "on": effects.Bool(true), "where": effects.Vector(0.25, 3)}
	}
	wantUpdate(t, first, uniforms, at(1))
	wantUpdate(t, first, uniforms, at(2))
	wantUpdate(t, second, uniforms, at(1))
	if uniforms["tint"].Vec[0] != 1 {
		t.Error("the script changed the caller's vector")
	}
	err := errors.Join(first.Close(), first.Close())
	if err != nil || !slices.Equal(lines, []string{"init", `destroy {"phase":2}`}) {
		t.Errorf("got %q, %v", lines, err)
	}
}

func TestSubclassReachesConfiguredHooks(t *testing.T) {
	def := mustLoad(t, header+`export default class extends Effect {
		constructor() { super({ `+fields+`, onInit() { this.state.n = 3 } }) }
		onInit() { super.onInit(); this.state.n *= 2 }
		onUpdate(context) { return { ...super.onUpdate(context), n: this.twice() } }
		twice() { return this.state.n * 2 }
	}`)
	if s := def.Script; !s.Init || !s.Update || s.Destroy || s.AsyncInit {
		t.Errorf("the hooks are %v %v %v %v", s.Init, s.Update, s.Destroy, s.AsyncInit)
	}
	wantUpdate(t, mustStart(t, def, nil), nil, values{"n": effects.Number(12)})
}

func TestHookFaults(t *testing.T) {
	lower(t, &callTime, 300*time.Millisecond)
	for _, tt := range []struct{ hooks, want string }{
		{"onInit() { throw new Error('a') }", "definition.js:3:18: error: onInit threw Error: a"},
		{"async onInit() { await 0; throw new Error('late') }", "definition.js:3:33: error: onInit threw Error: late"},
		{"onUpdate() { return this.state.a.b }", "definition.js:3:34: error: onUpdate threw TypeError"},
		{"onUpdate() { for (let i = 0; ; i++) {} }", "error: onUpdate ran longer than the limit"},
		{"onUpdate() { return this.onUpdate() }", "onUpdate nests calls deeper"},
		{"onUpdate() { return { a: 0 / 0 } }", `definition.js:3:1: error: onUpdate returned NaN for "a"`},
		{"onUpdate() { return { a: [1, 'x'] } }", `onUpdate returned 1,x for "a"`},
		{"onUpdate() { return 3 }", "onUpdate returned 3; return an object"},
		{"onDestroy() { throw new RangeError('busy') }", "definition.js:3:21: error: onDestroy threw RangeError: busy"},
	} {
		in, err := Start(withHooks(t, tt.hooks), nil)
		if err == nil {
			_, err = in.Update(0, 0, nil)
		}
		if err == nil {
			err = in.Close()
		}
		if _, ok := errors.AsType[diag.List](err); !ok {
			t.Errorf("%s gives a %T", tt.hooks, err)
		}
		wantError(t, err, tt.want)
	}
}

func TestInstanceSurvivesATimeOut(t *testing.T) {
	in := mustStart(t, withHooks(t, `onUpdate({ time }) {
		const sum = new Float64Array(1)
		for (let i = 0; i < 4 / time; i++) sum[0]++
		return { n: sum[0] } }`), nil)
	t.Run("endless", func(t *testing.T) {
		lower(t, &callTime, 20*time.Millisecond)
		_, err := in.Update(0, 0, nil)
		wantError(t, err, "ran longer")
	})
	wantUpdate(t, in, nil, values{"n": effects.Number(16)})
}

func BenchmarkUpdate(b *testing.B) {
	const hook = "onUpdate({ time, uniforms }) { return { pulse: Math.sin(time) * uniforms.speed } }"
	in := mustStart(b, withHooks(b, hook), nil)
	uniforms := values{"speed": effects.Number(2), "tint": effects.Vector(1, 1, 1)}
	for b.Loop() {
		if _, err := in.Update(0.5, 0.1, uniforms); err != nil {
			b.Fatal(err)
		}
	}
}
