// Package ir has moved to shaders/ir.
package ir

import "github.com/weft/weft/shaders/ir"

// Generated starts every name that the author did not write.
const Generated = ir.Generated
