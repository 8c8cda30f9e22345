// Package dsl reads and writes documents as the chain language of Noisemaker.
//
// Import goes from text to tokens (lexer.go), to a syntax tree (parser.go), to draft nodes whose
// inputs name surfaces (chain.go), to wires (link.go). Export cuts the graph into statements
// (schedule.go), gives them surfaces (allocate.go) and prints them (print.go).
//
// What the language cannot say follows a "//weft:" marker. Other hosts see a comment there; Weft
// skips the marker and reads on, so the rest of the line may hold chains and @annotations.
package dsl

// The limits on a program.
const (
	maxBytes     = 16 << 20
	maxNodes     = 100_000
	maxDepth     = 200  // of brackets, calls and variables inside one another
	maxArguments = 2000 // of one call, with those of its partials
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

	codeWeftOnly = "weft-only" // another host ignores it, and draws the same picture
	codeNeeds    = "needs"     // another host must have something
	codeSplit    = "split"     // a chain is repeated
	codeDiffers  = "differs"   // another host may draw another picture
	codeCycle    = "cycle"
)
