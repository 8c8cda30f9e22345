// RtMidi prints each fault as well as returning it, and complains of a computer with no MIDI device.
// Its C interface cannot turn that off, so C++'s error stream is disconnected.

#include <iostream>

static const bool quiet = std::cerr.rdbuf(nullptr);
