package ir

import (
	"strconv"
	"strings"
)

// Generated starts every name that the author did not write.
const Generated = "weft_"

// renamed stands between a name that was already taken and the number that makes it unique.
const renamed = "__"

// AuthorsName returns the name that a printed name stands for, or "" if it is a generated one.
func AuthorsName(printed string) string {
	if strings.HasPrefix(printed, Generated) {
		return ""
	}
	return strings.TrimSuffix(printed, numberSuffix(printed))
}

func numberSuffix(name string) string {
	if stem, ok := strings.CutSuffix(strings.TrimRight(name, "0123456789"), renamed); ok {
		return name[len(stem):]
	}
	return ""
}

// reserved holds the words that the bundled compiler refuses as names, and the short names of types.
var reserved = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`NULL Self abstract active alignas alignof array as asm asm_fragment async
		atomic attribute auto await become binding_array bitcast bool cast catch class co_await co_return co_yield
		coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate
		debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external
		f16 f32 f64 fallthrough filter final finally friend from fxgroup get goto groupshared handle highp i32 i64
		impl implements import inline inout instanceof interface layout lowp macro macro_rules match mediump meta mod
		module move mut mutable namespace new nil noexcept noinline nointerpolation noperspective null nullptr of
		operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected ptr
		pub public readonly ref regardless register reinterpret_cast require resource restrict sampler
		sampler_comparison self set shared signed sizeof smooth snorm static static_assert static_cast std subroutine
		super target template this thread_local throw trait try type typedef typeid typename typeof u32 u64 union
		unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`) {
		set[word] = true
	}
	// WGSL's keywords are names in other languages.
	for word := range strings.FieldsSeq(`alias case const_assert continuing diagnostic enable fn let loop override
		requires var`) {
		set[word] = true
	}
	for _, byRows := range shapes[I32:] {
		for _, row := range byRows {
			for _, t := range row {
				if t != nil && !t.IsScalar() {
					set[t.Name] = true
					set[t.Name[:len(t.Name)-1]] = true // the name without its suffix, such as vec3
				}
			}
		}
	}
	return set
}()

// IsReserved reports whether WGSL keeps a word from being a name.
func IsReserved(name string) bool {
	return reserved[name] || strings.HasPrefix(name, "texture_") && numberSuffix(name) == ""
}

// spellable returns a name in a form that WGSL allows. In other languages, a name may start with two underscores.
func spellable(name string) string {
	if name == "_" || strings.HasPrefix(name, "__") {
		return "x" + name
	}
	return name
}

func memberName(name string) string {
	name = spellable(name)
	if IsReserved(name) {
		return name + renamed + "0"
	}
	return name
}

// namer gives out names that shadow no other. Each scope maps a name to the last number that was tried as its suffix.
type namer struct {
	global, local map[string]int
}

// claim returns name, or a numbered form of it if it is taken, and adds the result to scope.
func (n *namer) claim(name string, scope map[string]int) string {
	name = spellable(name)
	unique := name
	for n.taken(unique) {
		scope[name]++
		unique = name + renamed + strconv.Itoa(scope[name])
	}
	scope[unique] = 0
	return unique
}

func (n *namer) taken(name string) bool {
	_, global := n.global[name]
	_, local := n.local[name]
	return global || local || IsReserved(name)
}
