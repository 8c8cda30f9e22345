package script

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/diag"
)

// runLoop runs source with or without compiling its loops. It returns the state that it leaves or what it throws,
// and how many compiled loops ran.
func runLoop(t rapid.TB, source string, accelerated bool) (state string, ran int) {
	t.Helper()
	m, diags := parse(`"use strict"; (() => {
		let n = 2.5, word = '1', plain = [1, 2], f64 = new Float64Array([0.5, -3, 1e10, NaN, 0, 0])
		let f32 = new Float32Array(6), i32 = new Int32Array(6), u32 = new Uint32Array(6)
		let u8 = new Uint8Array(8).subarray(2), clamped = new Uint8ClampedArray(6)
		try { `+source+` } catch (e) { return e.name }
		const signed = (a) => Array.from(a, (x) => Object.is(x, -0) ? '-0' : x)
		return [[n], plain, f64, f32, i32, u32, u8, clamped].map(signed).join(';')
	})()`, diag.Span{})
	if diags != nil {
		t.Fatal(source, diags)
	}
	s := newSandbox(m, nil)
	if accelerated {
		s.accelerate()
		run := s.Get(runLoopName).Export().(func(goja.FunctionCall) goja.Value)
		set(s.GlobalObject(), runLoopName, func(call goja.FunctionCall) goja.Value {
			result := run(call)
			ran += int(result.ToInteger())
			return result
		})
	}
	program, diags := m.compile()
	if diags != nil {
		t.Fatal(source, diags)
	}
	result, err := s.RunProgram(program)
	if err != nil {
		t.Fatal(source, err)
	}
	return result.String(), ran
}

func checkLoop(t rapid.TB, source string, compiled int) {
	t.Helper()
	want, _ := runLoop(t, source, false)
	if got, ran := runLoop(t, source, true); got != want || ran != compiled {
		t.Fatalf("%s\n%d compiled loops gave %s\nwant %d and %s", source, ran, got, compiled, want)
	}
}

func TestCompiledLoopsMatchTheInterpreter(t *testing.T) {
	const each = "for (let i = 0; i < 6; i++) "
	for source, compiled := range map[string]int{
		each + "for (let j = 0, k = 9; j < i; j++, k--) { if (j === 1) continue; if (k < 7) break; f64[i] += k }": 1,
		each + "{ let a = i; const b = a; a *= 2; let c; f64[i] = a + b; f32[i] = c }":                            1,
		each + "f64[i] = Math.random() * Math.PI + f64.length":                                                    1,
		each + "{ plain.push(i); for (let j = 0; j < 2; j++) f32[i] += j }":                                       6,
		"out: " + each + "for (let j = 0; j < 3; j++) { if (j > 0) continue out; f32[i] = 1 }":                    0,
		each + "n += i":                                           0,
		each + "f64[i] = word + i":                                0,
		each + "plain[i] = i":                                     0,
		each + "f64[i] = i > 2":                                   0,
		each + "if (f64[9] === f32[9]) f64[i] = 1":                0,
		each + "if (i > 9) f64[i] = missing":                      0,
		each + "{ f64[i] = n; const n = 1 }":                      0,
		each + "{ const c = 1; c = 2 }":                           0,
		each + "f64[i] = Math.nothing(i)":                         0,
		each + "f64[i] = Math.PI(i)":                              0,
		"Math.floor = () => 7;" + each + "f64[i] = Math.floor(i)": 0,
	} {
		checkLoop(t, source, compiled)
	}
}

func TestCompiledArithmeticMatchesTheInterpreter(t *testing.T) {
	pick := func(t *rapid.T, options string) string { return rapid.SampledFrom(strings.Fields(options)).Draw(t, "") }
	var number func(t *rapid.T, depth int) string
	number = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return pick(t, "i n 0 1 0.5 2.5 33 255.5 4294967301 1e30 NaN Infinity f64[i] f64[i+1] f64[n] u8[i-1]")
		}
		a, b := number(t, depth-1), number(t, rapid.IntRange(0, depth-1).Draw(t, ""))
		switch rapid.IntRange(0, 4).Draw(t, "") {
		case 0:
			unary := pick(t, "- Math.floor Math.abs Math.sqrt Math.sin Math.cos Math.round Math.sign")
			return fmt.Sprintf("%s(%s)", unary, a)
		case 1:
			return fmt.Sprintf("Math.%s(%s, %s)", pick(t, "min max pow imul"), a, b)
		case 2:
			comparison := pick(t, "< <= > >= === !== == !=")
			return fmt.Sprintf("(%s %s 1 %s !%s ? %s : i)", a, comparison, pick(t, "&& ||"), b, a)
		}
		return fmt.Sprintf("(%s %s %s)", a, pick(t, "+ - * / % & | ^ << >> >>>"), b)
	}
	rapid.Check(t, func(t *rapid.T) {
		store := pick(t, "f64 f32 i32 u32 u8 clamped") + "[i] " + pick(t, "= += *= |=")
		checkLoop(t, fmt.Sprintf("for (let i = -1; i <= 6; i++) %s %s", store, number(t, 3)), 1)
	})
}
