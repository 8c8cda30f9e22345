package script

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
)

// exporter copies a running effect into a tree. Reading a property can run the script's code, so it
// works inside sandbox.run.
type exporter struct {
	module    *module
	positions *positions
	budget    tree.Budget
	open      []*goja.Object // The objects that hold the one that is being copied.
}

// effect copies an effect's own and inherited fields, except for its state and the names that start with "_".
func (e *exporter) effect(effect *goja.Object) (*tree.Node, error) {
	config, ok := effect.Get("__config").(*goja.Object)
	if !ok {
		config = effect
	}
	at := maps.Clone(e.positions.members)
	maps.Copy(at, e.positions.keys(config))

	configured := func(key string) bool { return isSet(config.Get(key)) }
	keys := slices.DeleteFunc(effect.Keys(), func(key string) bool {
		return strings.HasPrefix(key, "_") || (key == "state" || key == "uniforms") && !configured(key)
	})
	for _, key := range validate.Fields() {
		hook, ok := effect.Get(key).(*goja.Object)
		isDefault := ok && isSet(hook.Get("__inherited")) && !configured(key)
		if !isDefault && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}

	root := &tree.Node{Kind: tree.Object, Span: e.module.spanAt(e.positions.start(config), e.module.defaultSpan)}
	if root.Span == e.module.defaultSpan && len(keys) > 0 {
		root.Span = e.module.spanAt(at[keys[0]], root.Span)
	}
	root.Span = sameFile(root.Span, e.module.defaultSpan)
	return root, e.children(root, effect, keys, at)
}

// sameFile returns at if it lies in the same file as defaultSpan. Otherwise it returns defaultSpan.
func sameFile(at, defaultSpan diag.Span) diag.Span {
	if at.File == defaultSpan.File {
		return at
	}
	return defaultSpan
}

// children copies some properties of an object into parent. at says where each was written.
func (e *exporter) children(parent *tree.Node, object *goja.Object, keys []string, at map[string]file.Idx) error {
	e.open = append(e.open, object)
	defer func() { e.open = e.open[:len(e.open)-1] }()
	for _, key := range keys {
		value := object.Get(key)
		if !isSet(value) && parent.Kind == tree.Object {
			continue
		}
		written := at[key]
		if inner, ok := value.(*goja.Object); ok && written == 0 {
			written = e.positions.start(inner)
		}
		child := &tree.Node{Span: e.module.spanAt(written, parent.Span)}
		if parent.Kind == tree.Object {
			child.Key = key
		}
		if err := e.fill(child, value); err != nil {
			return err
		}
		parent.Children = append(parent.Children, child)
	}
	return nil
}

func (e *exporter) fill(n *tree.Node, value goja.Value) error {
	if err := e.budget.Spend(n.Span, len(e.open)); err != nil {
		return err
	}
	if object, ok := value.(*goja.Object); ok {
		return e.fillObject(n, object)
	}
	switch {
	case !isSet(value) || goja.IsNull(value):
	case goja.IsString(value):
		n.Kind, n.Text = tree.String, value.String()
	case isFinite(value):
		n.Kind, n.Num = tree.Number, value.ToFloat()
	case isBool(value):
		n.Kind, n.Num = tree.Bool, value.ToFloat()
	default:
		n.Kind, n.Text = tree.Other, value.String()
	}
	return nil
}

func (e *exporter) fillObject(n *tree.Node, object *goja.Object) error {
	if _, ok := goja.AssertFunction(object); ok {
		n.Kind = tree.Function
		return nil
	}
	if slices.Contains(e.open, object) {
		n.Kind, n.Text = tree.Other, "an object that holds itself"
		return nil
	}
	length, isList := listLength(object)
	if !isList {
		n.Kind = tree.Object
		return e.children(n, object, object.Keys(), e.positions.keys(object))
	}
	n.Kind = tree.Array
	indices := make([]string, min(length, tree.MaxNodes))
	for i := range indices {
		indices[i] = strconv.Itoa(i)
	}
	return e.children(n, object, indices, e.positions.keys(object))
}

// listLength returns the length of an array or a typed array.
func listLength(object *goja.Object) (int, bool) {
	if object.ClassName() != "Array" && !isSet(object.Get("BYTES_PER_ELEMENT")) || !isSet(object.Get("length")) {
		return 0, false
	}
	return int(min(max(object.Get("length").ToInteger(), 0), math.MaxInt32)), true
}

func isSet(v goja.Value) bool { return v != nil && !goja.IsUndefined(v) }

func isFinite(v goja.Value) bool { return goja.IsNumber(v) && !goja.IsNaN(v) && !goja.IsInfinity(v) }

// isBool reports whether v is a boolean. v must not be an object, which Export would copy whole.
func isBool(v goja.Value) bool {
	_, ok := v.Export().(bool)
	return ok
}
