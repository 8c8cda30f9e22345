package host

// #include <malloc.h>
import "C"

// trim hands back to the system what drivers have freed. The C library keeps it otherwise, and compiling
// one shader after another leaves its heap ever more full of holes.
func trim() { C.malloc_trim(0) }
