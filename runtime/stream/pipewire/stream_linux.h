// The calls to PipeWire that cgo cannot make itself, because they are macros, take many arguments or are loaded late.
#include <stdbool.h>
#include <stdint.h>

typedef struct weft_stream weft_stream;

// weft_load loads the library, and reports whether it has every function.
bool weft_load(void);

// These two return NULL if there is no connection to PipeWire. Each callback into Go is given the handle.
weft_stream *weft_source(uintptr_t handle, const char *name, int width, int height, int millihertz);
weft_stream *weft_receiver(uintptr_t handle, const char *name);

// weft_send starts a cycle of PipeWire's graph, which delivers an opaque RGBA picture of the source's size. It reports
// false if nothing is receiving.
bool weft_send(weft_stream *s, const uint8_t *pixels);

void weft_close(weft_stream *s);

// weft_list passes the name of each video source to Go. It reports false if there is no connection to PipeWire.
bool weft_list(uintptr_t handle);
