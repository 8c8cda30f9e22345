package ir

// The limits that every front end sets on a source. They are far below the sizes that overflow the bundled compiler.
const (
	MaxSource     = 1 << 20 // bytes in one file
	MaxName       = 1024    // bytes in a name
	MaxNesting    = 127     // statements within statements; each else-if is one more
	MaxExprHeight = 512     // operators or brackets above one operand

	MaxValueSize   = 32 << 10 // bytes in a value or an unbound variable; drivers take too long over more
	MaxTypeSize    = 1 << 30  // bytes in any type
	MaxTypeDepth   = 32       // levels of arrays and structs
	MaxConstWork   = 1 << 22  // scalars in all uses of constants and local variables together
	MaxUniformSize = 64 << 10 // bytes in one uniform binding, which every WebGPU device allows
	MaxErrors      = 20       // errors that are reported
)
