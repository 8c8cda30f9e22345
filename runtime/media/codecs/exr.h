//go:build !windows || imagelibs

// A C interface to OpenEXR's C++ library. Its own C library cannot read DWA before version 3.2.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
	int32_t left, top, right, bottom; // all inclusive
} exrBox;

// exrFile is the first part of an open file. A call that fails sets fault.
typedef struct {
	void *reader;
	char fault[512];
	exrBox display, data;
	float chromaticities[4][2]; // white, red, green and blue
	const char *channels;       // their names, each followed by a line feed
} exrFile;

// exrOpen refuses a data window with a side of more than maxSide.
exrFile *exrOpen(const char *path, int maxSide, int threads);
void exrClose(exrFile *f);

// exrRead reads the rows from top to bottom of the data window as RGBA in half floats. It takes each from the channel
// with the given name. For a name that the file lacks, alpha is 1 and a colour is 0.
void exrRead(exrFile *f, char *const names[4], int top, int bottom, uint16_t *pixels);

// exrReadLuminanceChroma is exrRead for the channels Y, RY, BY and A.
void exrReadLuminanceChroma(exrFile *f, int top, int bottom, uint16_t *pixels);

#ifdef __cplusplus
}
#endif
