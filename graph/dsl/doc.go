// Package dsl reads and writes documents in the chain language of Noisemaker:
//
//	search synth, filter
//	noise(scale: 20).blur().write(o0)
//	render(o0)
//
// A program is a list of statements. Each statement is a chain of calls, which are its steps, and it ends by writing
// its result to a surface such as o0. Other statements can read that surface. A read that comes before the write
// gets the previous frame. A document has no surfaces, but has wires between its nodes. So importing turns surfaces
// into wires, and exporting turns wires into surfaces.
//
// A host is an application that runs the language. What the language cannot express is written after the marker
// "//weft:". Other hosts see a comment there. Weft skips the marker and reads on, so the rest of the line may hold
// chains and annotations, such as @name("clouds").
//
// # Import
//
// Import, in import.go, runs these stages. They all send their findings to the reporter in report.go.
//
//  1. lexer.go cuts the text into tokens. names.go lists the names that have a special meaning.
//  2. parser.go reads statements, parse_call.go reads chains and calls, and parse_expr.go reads values. The result
//     is the syntax tree of syntax.go.
//  3. variables.go evaluates the let statements.
//  4. chain.go goes through the steps of each statement, and makes a pending node for each effect. lookup.go finds
//     the effect, and bind.go matches the arguments to its parameters. values.go, choices.go, drivers.go and
//     weft_drivers.go convert the arguments. surfaces.go tracks what each surface holds, and ports.go gives each
//     port a reference to its source. annotations.go and scenes.go apply the annotations. signals.go warns of
//     steps that do not fit together.
//  5. link.go turns the references into wires, now that all the writes are known. Before that, forks.go merges the
//     steps that an export had to repeat.
//
// # Export
//
// Export, in export.go, runs these stages. export_report.go collects what another host would ignore, would need or
// would draw differently.
//
//  1. analyse.go finds the inputs of each node, the signals that it needs, and whether the output needs it.
//  2. schedule.go cuts the graph into statements, and puts them in order.
//  3. repeat.go repeats the start of a chain wherever a surface cannot carry all that a branch needs from it.
//  4. allocate.go gives a surface to all that passes between statements, and numbering.go numbers the surfaces.
//     Together they work as a compiler's register allocator does.
//  5. print.go writes the program, print_step.go each step, print_arguments.go its arguments, and literals.go the
//     values.
//
// Example, in example.go, builds a small document around one effect and exports it.
package dsl

// The limits on a program.
const (
	maxBytes     = 16 << 20
	maxNodes     = 100_000
	maxDepth     = 200  // how deeply brackets, calls and variables may be nested
	maxArguments = 2000 // for one call, including the arguments that it gets from a variable
	maxFindings  = 200
)

// The diagnostic codes. Those with numbers are Noisemaker's.
const (
	codeCharacter  = "L001"
	codeUnclosed   = "L002"
	codeSyntax     = "P001"
	codeUnknown    = "S001"
	codeValue      = "S002"
	codeName       = "S003"
	codeNull       = "S004"
	codeChain      = "S005"
	codeNoWrite    = "S006"
	codeOldKeyword = "S007"
	codeOldEffect  = "S008"

	codeLimit       = "limit"
	codeUnsupported = "unsupported"
	codeIgnored     = "ignored"
	codeVariable    = "variable"
	codeSurface     = "surface"
	codeStage       = "stage"
	codeAnnotation  = "annotation"

	codeWeftOnly = "weft-only" // another host ignores something, but draws the same picture
	codeNeeds    = "needs"     // another host needs an effect, a library or more surfaces
	codeSplit    = "split"     // a chain is repeated
	codeDiffers  = "differs"   // another host may draw another picture
	codeCycle    = "cycle"
)
