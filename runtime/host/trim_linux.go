package host

// #include <malloc.h>
import "C"

// trimHeap gives the system back the memory that drivers have freed. The C library keeps it otherwise, and compiling
// one shader after another leaves its heap ever more full of holes.
func trimHeap() { C.malloc_trim(0) }
