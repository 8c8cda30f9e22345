package shadertest

import (
	"fmt"
	"strings"
)

// statement is some lines of WGSL and what they do.
type statement struct {
	text string
	run  func(memory) exit
}

// exit is the way in which control leaves a statement.
type exit uint8

const (
	byEnd exit = iota
	byBreak
	byContinue
	byReturn
)

// jumps says which jumps are allowed.
type jumps struct{ canBreak, canContinue bool }

func simple(text string, do func(memory)) statement {
	return statement{text + ";\n", func(m memory) exit {
		do(m)
		return byEnd
	}}
}

func sequence(steps ...statement) statement {
	var text strings.Builder
	for _, s := range steps {
		text.WriteString(s.text)
	}
	return statement{text.String(), func(m memory) exit {
		for _, s := range steps {
			if how := s.run(m); how != byEnd {
				return how
			}
		}
		return byEnd
	}}
}

func (g *generator) block(depth int, allowed jumps) statement {
	defer g.enter()()
	var steps []statement
	for range 1 + g.IntN(2+depth) {
		steps = append(steps, g.statement(depth, allowed))
	}
	return sequence(append(steps, g.observe())...)
}

func (g *generator) statement(depth int, allowed jumps) statement {
	kind := g.IntN(13)
	switch {
	case kind < 2:
		return g.declareScalar([]string{"var", "let"}[kind])
	case kind == 2:
		return g.declareSeveral()
	case kind == 3:
		return g.branch(g.jump(allowed), sequence())
	case kind < 8 || depth == 0:
		return g.assign()
	case kind < 10:
		return g.branch(g.block(depth-1, allowed), g.block(depth-1, allowed))
	case kind == 10:
		return g.choose(depth, allowed)
	}
	return g.loop(depth)
}

// observe adds a value to the sum, so that a mistake in it shows.
func (g *generator) observe() statement {
	n := g.operand(1)
	return simple("sum = sum * 31 + "+n.text, func(m memory) {
		before := m["sum"][0]
		m["sum"][0] = before*31 + n.eval(m)
	})
}

func (g *generator) declareScalar(keyword string) statement {
	v := variable{name: g.name("v"), writable: keyword == "var", local: keyword == "var"}
	n := g.number(2)
	g.scope = append(g.scope, v)
	if v.local && g.IntN(4) == 0 {
		return simple("var "+v.name+": i32", func(m memory) { m[v.name] = []int32{0} })
	}
	return simple(keyword+" "+v.name+" = "+n.text, func(m memory) { m[v.name] = []int32{n.eval(m)} })
}

func (g *generator) declareSeveral() statement {
	keyword := []string{"var", "let"}[g.IntN(2)]
	constructor := []string{"vec4i", "array"}[g.IntN(2)]
	isVar := keyword == "var"
	v := variable{name: g.name("v"), indexed: true, vector: constructor == "vec4i", writable: isVar, local: isVar}
	a, b := g.number(1), g.number(1)
	g.scope = append(g.scope, v)
	text := fmt.Sprintf("%s %s = %s(%s, 7, %s, 1)", keyword, v.name, constructor, a.text, b.text)
	return simple(text, func(m memory) {
		m[v.name] = []int32{a.eval(m), 7, b.eval(m), 1}
	})
}

func (g *generator) assign() statement {
	target := g.place(g.pick(func(v variable) bool { return v.writable }), 2)
	if g.IntN(2) == 0 {
		n := g.number(2)
		return simple(target.text+" = "+n.text, func(m memory) {
			cell := target.eval(m)
			cell[0] = n.eval(m)
		})
	}
	op := g.operator()
	n := g.operand(2)
	return simple(target.text+" "+op+"= "+n.text, func(m memory) {
		cell := target.eval(m)
		before := cell[0]
		cell[0] = operators[op](before, n.eval(m))
	})
}

func (g *generator) leave() statement {
	n := g.number(2)
	return statement{"return " + n.text + ";\n", func(m memory) exit {
		m["return"] = []int32{n.eval(m)}
		return byReturn
	}}
}

func (g *generator) jump(allowed jumps) statement {
	kind := g.IntN(5)
	switch {
	case kind < 2 && allowed.canContinue:
		return statement{"continue;\n", func(memory) exit { return byContinue }}
	case kind < 4 && allowed.canBreak:
		return statement{"break;\n", func(memory) exit { return byBreak }}
	}
	return g.leave()
}

func (g *generator) branch(then, otherwise statement) statement {
	test := g.condition(1)
	text := fmt.Sprintf("if %s {\n%s} else {\n%s}\n", test.text, then.text, otherwise.text)
	return statement{text, func(m memory) exit {
		if test.eval(m) {
			return then.run(m)
		}
		return otherwise.run(m)
	}}
}

func (g *generator) choose(depth int, allowed jumps) statement {
	allowed.canBreak = true
	selector := g.number(1)
	first := g.block(depth-1, allowed)
	other := g.block(depth-1, allowed)
	text := fmt.Sprintf("switch %s {\ncase 0, 2 {\n%s}\ndefault {\n%s}\n}\n", selector.text, first.text, other.text)
	return statement{text, func(m memory) exit {
		chosen := other
		if n := selector.eval(m); n == 0 || n == 2 {
			chosen = first
		}
		if how := chosen.run(m); how != byBreak {
			return how
		}
		return byEnd
	}}
}

// loop returns a loop of at most three iterations, with its test at the top or at the bottom.
func (g *generator) loop(depth int) statement {
	i := g.name("round")
	limit := g.number(1)
	testsFirst := g.IntN(3) > 0
	defer g.enter(variable{name: i})()
	body := g.block(depth-1, jumps{true, true})
	form := "var %[1]s = 0;\nloop {\n%[3]scontinuing { %[1]s++; break if %[1]s >= (%[2]s & 3); }\n}\n"
	if testsFirst {
		form = "for (var %[1]s = 0; %[1]s < (%[2]s & 3); %[1]s++) {\n%[3]s}\n"
	}
	return statement{fmt.Sprintf(form, i, limit.text, body.text), func(m memory) exit {
		for round := int32(0); round == 0 && !testsFirst || round < limit.eval(m)&3; round++ {
			m[i] = []int32{round}
			switch body.run(m) {
			case byBreak:
				return byEnd
			case byReturn:
				return byReturn
			}
		}
		return byEnd
	}}
}
