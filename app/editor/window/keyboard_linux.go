package window

// Gio loses two kinds of key before a program can see them, and has no hook at that place. So the linker sends three of
// Gio's calls to the functions in keyboard_linux.c, which explains each.

/*
#cgo LDFLAGS: -lX11 -lxkbcommon
#cgo LDFLAGS: -Wl,--wrap=XFilterEvent -Wl,--wrap=xkb_state_key_get_one_sym -Wl,--wrap=xkb_compose_state_feed
*/
import "C"
