package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// maxComponents is the limit on an array that onUpdate returns: a uniform block's worth of floats.
const maxComponents = 16384

// Instance is one node's copy of an effect's script, with a runtime and a this.state of its own.
// Every error that it returns is a diag.List. It is not safe for concurrent use.
type Instance struct {
	sandbox  *sandbox
	effect   *goja.Object
	has      effects.Script // It says which hooks the effect has.
	closed   bool
	names    []string // The uniforms that were last passed, sorted so that scripts see a stable order.
	results  map[string]effects.Value
	rejected []*goja.Promise // The promises that were rejected and are not yet handled.
}

// Start evaluates an effect that has hooks and runs its onInit. log receives what the script prints
// on its console, and may be nil.
func Start(def *effects.Definition, log func(line string)) (*Instance, error) {
	in, err := prepare(def, log)
	if err != nil {
		return nil, err
	}
	if err := in.start(); err != nil {
		return nil, err
	}
	return in, nil
}

// prepare makes an instance whose script has not yet run.
func prepare(def *effects.Definition, log func(line string)) (*Instance, error) {
	m, diags := parse(def.Script.Code, def.Span)
	if diags != nil {
		return nil, diags
	}
	in := &Instance{sandbox: newSandbox(m, log), has: def.Script, results: map[string]effects.Value{}}
	in.sandbox.SetPromiseRejectionTracker(func(p *goja.Promise, op goja.PromiseRejectionOperation) {
		if op == goja.PromiseRejectionReject {
			in.rejected = append(in.rejected, p)
		} else if i := slices.Index(in.rejected, p); i >= 0 {
			in.rejected = slices.Delete(in.rejected, i, i+1)
		}
	})
	return in, nil
}

// start evaluates the script and runs its onInit.
func (in *Instance) start() error {
	in.sandbox.accelerate()
	program, diags := in.sandbox.module.compile()
	if diags != nil {
		return diags
	}
	err := in.run("the definition", func() (err error) {
		in.effect, err = in.sandbox.instantiate(program)
		if err != nil || isSet(in.effect.Get("state")) {
			return err
		}
		return in.effect.Set("state", in.sandbox.NewObject()) // An effect that is a plain object has no state yet.
	})
	if err != nil {
		return err
	}
	return in.plainHook("onInit", in.has.Init)
}

// Update runs onUpdate and returns the uniforms that it gives. The next call reuses the map.
func (in *Instance) Update(time, delta float64, uniforms map[string]effects.Value) (map[string]effects.Value, error) {
	clear(in.results)
	if !in.has.Update {
		return in.results, nil
	}
	err := in.run("onUpdate", func() error {
		context := in.sandbox.NewObject()
		set(context, "time", time)
		set(context, "delta", delta)
		set(context, "uniforms", in.object(uniforms))
		result, err := in.call("onUpdate", context)
		if err != nil {
			return err
		}
		return in.collect(result)
	})
	if err != nil {
		return nil, err
	}
	return in.results, nil
}

// Close runs onDestroy. Later calls do nothing.
func (in *Instance) Close() error {
	wanted := in.has.Destroy && !in.closed
	in.closed = true
	return in.plainHook("onDestroy", wanted)
}

// plainHook runs a hook that has no arguments and no result, if it is wanted.
func (in *Instance) plainHook(name string, wanted bool) error {
	if !wanted {
		return nil
	}
	return in.run(name, func() error {
		_, err := in.call(name)
		return err
	})
}

// run is step under the limits for one call.
func (in *Instance) run(what string, do func() error) error {
	in.sandbox.guard(callTime)
	defer in.sandbox.release()
	return in.step(what, do)
}

// step calls do as sandbox.run does, and also reports anything that an async function threw and nothing caught.
func (in *Instance) step(what string, do func() error) error {
	if err := in.sandbox.run(what, do).Err(); err != nil || len(in.rejected) == 0 {
		return err
	}
	reason := in.rejected[0].Result()
	in.rejected = nil
	return in.sandbox.run(what, func() error { panic(reason) }).Err()
}

func (in *Instance) call(hook string, args ...goja.Value) (goja.Value, error) {
	function, ok := goja.AssertFunction(in.effect.Get(hook))
	if !ok {
		return nil, errors.New("a TypeError: it is no longer a function")
	}
	return function(in.effect, args...)
}

// object returns a JavaScript object that holds copies of some values.
func (in *Instance) object(values map[string]effects.Value) *goja.Object {
	absent := func(name string) bool { return !values[name].IsSet() }
	if len(in.names) != len(values) || slices.ContainsFunc(in.names, absent) {
		in.names = slices.Sorted(maps.Keys(values))
	}
	object := in.sandbox.NewObject()
	for _, name := range in.names {
		switch v := values[name]; v.Kind {
		case effects.NumberKind:
			set(object, name, v.Num)
		case effects.BoolKind:
			set(object, name, v.Num != 0)
		case effects.TextKind:
			set(object, name, v.Text)
		case effects.VectorKind:
			items := make([]any, len(v.Vec))
			for i, x := range v.Vec {
				items[i] = x
			}
			set(object, name, in.sandbox.NewArray(items...))
		}
	}
	return object
}

// collect reads what onUpdate returned into in.results.
func (in *Instance) collect(result goja.Value) error {
	if !isSet(result) || goja.IsNull(result) {
		return nil
	}
	object, ok := result.(*goja.Object)
	if !ok || object.ClassName() != "Object" || isSet(object.Get("then")) {
		return in.badResult(result.String(), "return an object of uniforms, such as { phase: 0.5 }")
	}
	for _, name := range object.Keys() {
		value := object.Get(name)
		if !isSet(value) || goja.IsNull(value) {
			continue
		}
		in.results[name] = uniformValue(value)
		if !in.results[name].IsSet() {
			const hint = "a uniform is a finite number, a boolean or an array of up to %d such numbers"
			return in.badResult(fmt.Sprintf("%.60s for %q", value.String(), name), fmt.Sprintf(hint, maxComponents))
		}
	}
	return nil
}

func (in *Instance) badResult(what, hint string) error {
	at := in.sandbox.module.member("onUpdate")
	return diag.List{diag.Errorf(at, "hook-result", "onUpdate returned %s", what).WithHint(hint)}
}

// uniformValue converts a JavaScript value. It returns the zero Value for one that no uniform can hold.
func uniformValue(value goja.Value) effects.Value {
	object, ok := value.(*goja.Object)
	switch {
	case isFinite(value):
		return effects.Number(value.ToFloat())
	case !ok && isBool(value):
		return effects.Bool(value.ToBoolean())
	case !ok:
		return effects.Value{}
	}
	length, isList := listLength(object)
	if !isList || length > maxComponents {
		return effects.Value{}
	}
	vec := make([]float64, length)
	for i := range vec {
		item := object.Get(strconv.Itoa(i))
		if !isSet(item) || !isFinite(item) {
			return effects.Value{}
		}
		vec[i] = item.ToFloat()
	}
	return effects.Vector(vec...)
}
