//go:build !linux

// RtMidi prints each fault as well as returning it, and complains of a computer with no MIDI device.

#include <iostream>

static const bool quiet = std::cerr.rdbuf(nullptr);
