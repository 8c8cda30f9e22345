package plan

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// In a graph that is past its Budget, steps that run the same program share one specialised variant of it. The values
// in which they agree are built in, and the others stay uniforms.

// largestChoice is the largest whole number that is taken to choose among a shader's branches. A seed is often larger.
const largestChoice = 31

// variant is a program with what is known of it in some steps.
type variant struct {
	program *shaders.Program
	known   optimise.Known
}

// shape returns a text that is equal for variants that differ only in their uniforms.
func (v variant) shape() string {
	k := &v.known
	return fmt.Sprintf("%p %v %v %d %v %v", v.program, k.Sizes, k.Target, k.Vertices, k.Exact, k.WideTexels)
}

// key returns a text that is equal for equal variants.
func (v variant) key() string {
	return fmt.Sprintf("%s %x %v", v.shape(), v.known.Uniforms, v.known.Dynamic)
}

// variantJob returns the job that applies a step of the optimiser to a variant. detail says what else the step's result
// depends on.
func variantJob[T any](v variant, detail string, step func(*shaders.Program, optimise.Known) (T, error)) job[T] {
	return job[T]{
		key:      v.key() + detail,
		programs: []*shaders.Program{v.program},
		run:      func() (T, error) { return step(v.program, v.known) },
	}
}

// choices describes the values that are likely to decide what the program reads: which numbers are zero, and which
// small whole numbers it has.
func (v variant) choices() string {
	var text []byte
	for i, field := range v.program.Uniforms.Fields {
		if v.known.Dynamic[i] {
			text = append(text, largestChoice+2)
			continue
		}
		for word := range field.Words() {
			bits := binary.LittleEndian.Uint32(v.known.Uniforms[4*word:])
			text = append(text, byte(min(bits, largestChoice+1)))
		}
	}
	return string(text)
}

// widen makes the variant serve another of the same shape too.
func (v variant) widen(other variant) {
	for i, field := range v.program.Uniforms.Fields {
		dynamic := v.known.Dynamic[i] || other.known.Dynamic[i]
		for word := range field.Words() {
			dynamic = dynamic || [4]byte(v.known.Uniforms[4*word:]) != [4]byte(other.known.Uniforms[4*word:])
		}
		v.known.Dynamic[i] = dynamic
		if dynamic {
			for word := range field.Words() {
				clear(v.known.Uniforms[4*word:][:4])
			}
		}
	}
}

// mergeVariants returns one variant for each distinct key, and for each of the given variants the index of the one
// that serves it.
func mergeVariants(variants []variant, keys []string) (merged []variant, indices []int) {
	byKey := map[string]int{}
	for i, v := range variants {
		index, ok := byKey[keys[i]]
		if ok {
			merged[index].widen(v)
		} else {
			index = len(merged)
			byKey[keys[i]] = index
			v.known.Uniforms = slices.Clone(v.known.Uniforms)
			v.known.Dynamic = slices.Clone(v.known.Dynamic)
			merged = append(merged, v)
		}
		indices = append(indices, index)
	}
	return merged, indices
}

// specialiseShared returns a specialised program for each step, of which as few as possible are distinct.
//
// A step whose values keep it from reading a texture, or the time, must not share with one that does read it. Otherwise
// the passes before it would not be culled, or it would be drawn again in every frame. So the steps that make the same
// choices are specialised first, to learn what they read. That takes much less time than compiling.
func (t *tuner) specialiseShared(steps []*Pass, variants []variant) ([]*optimise.Specialised, error) {
	shapes := make([]string, len(variants))
	keys := make([]string, len(variants))
	for i, v := range variants {
		shapes[i] = v.shape()
		keys[i] = shapes[i] + v.choices()
	}
	alike, indices := mergeVariants(variants, keys)
	trials, err := t.specialiseEach(alike)
	if err != nil {
		return nil, err
	}
	for i, step := range steps {
		trial := trials[indices[i]]
		moves := slices.ContainsFunc(trial.FieldFrom, func(field int) bool { return t.moving[step.Uniforms[field]] })
		keys[i] = fmt.Sprint(shapes[i], trial.ResourceFrom, moves)
	}
	shared, indices := mergeVariants(variants, keys)
	results, err := t.specialiseEach(shared)
	if err != nil {
		return nil, err
	}
	return pick(results, indices), nil
}
