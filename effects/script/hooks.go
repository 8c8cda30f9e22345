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
	box      *sandbox
	effect   *goja.Object
	has      effects.Script
	closed   bool
	names    []string // of the uniforms last passed, sorted so that scripts see a stable order
	results  map[string]effects.Value
	rejected []*goja.Promise // and not yet handled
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
	in := &Instance{box: newSandbox(m, log), has: def.Script, results: map[string]effects.Value{}}
	in.box.SetPromiseRejectionTracker(func(p *goja.Promise, op goja.PromiseRejectionOperation) {
		if op == goja.PromiseRejectionReject {
			in.rejected = append(in.rejected, p)
		} else if i := slices.Index(in.rejected, p); i >= 0 {
			in.rejected = slices.Delete(in.rejected, i, i+1)
		}
	})
	return in, nil
}

func (in *Instance) start() error {
	in.box.accelerate()
	program, diags := in.box.module.compile()
	if diags != nil {
		return diags
	}
	if err := in.run("the definition", func() (err error) {
		if in.effect, err = in.box.instantiate(program); err == nil && !isSet(in.effect.Get("state")) {
			err = in.effect.Set("state", in.box.NewObject()) // a plain object has none yet
		}
		return err
	}); err != nil {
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
		context := in.box.NewObject()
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

func (in *Instance) plainHook(name string, wanted bool) error {
	if !wanted {
		return nil
	}
	return in.run(name, func() error {
		_, err := in.call(name)
		return err
	})
}

func (in *Instance) run(what string, do func() error) error {
	in.box.guard(callTime)
	defer in.box.release()
	return in.step(what, do)
}

// step is sandbox.run that also reports what an async function threw and nothing caught.
func (in *Instance) step(what string, do func() error) error {
	if err := in.box.run(what, do).Err(); err != nil || len(in.rejected) == 0 {
		return err
	}
	reason := in.rejected[0].Result()
	in.rejected = nil
	return in.box.run(what, func() error { panic(reason) }).Err()
}

func (in *Instance) call(hook string, args ...goja.Value) (goja.Value, error) {
	function, ok := goja.AssertFunction(in.effect.Get(hook))
	if !ok {
		return nil, errors.New("a TypeError: it is no longer a function")
	}
	return function(in.effect, args...)
}

// object gives values to the script, as copies.
func (in *Instance) object(values map[string]effects.Value) *goja.Object {
	if len(in.names) != len(values) || slices.ContainsFunc(in.names, func(name string) bool { return !values[name].IsSet() }) {
		in.names = slices.Sorted(maps.Keys(values))
	}
	object := in.box.NewObject()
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
			set(object, name, in.box.NewArray(items...))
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
		if in.results[name] = uniformValue(value); !in.results[name].IsSet() {
			return in.badResult(fmt.Sprintf("%.60s for %q", value.String(), name),
				fmt.Sprintf("a uniform is a finite number, a boolean or an array of up to %d such numbers", maxComponents))
		}
	}
	return nil
}

func (in *Instance) badResult(what, hint string) error {
	at := in.box.module.member("onUpdate")
	return diag.List{diag.Errorf(at, "hook-result", "onUpdate returned %s", what).WithHint(hint)}
}

// uniformValue returns the absent value for what no uniform can hold.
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
