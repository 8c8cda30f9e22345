// For each key event, Gio calls XFilterEvent (under X11 only), xkb_state_key_get_one_sym and xkb_compose_state_feed, in
// that order. Only the window that has the focus gets key events, so the state below needs no lock.

#include <X11/Xlib.h>
#include <stdbool.h>
#include <xkbcommon/xkbcommon-compose.h>
#include <xkbcommon/xkbcommon.h>

Bool __real_XFilterEvent(XEvent *event, Window window);
xkb_keysym_t __real_xkb_state_key_get_one_sym(struct xkb_state *state, xkb_keycode_t key);
enum xkb_compose_feed_result __real_xkb_compose_state_feed(struct xkb_compose_state *state, xkb_keysym_t symbol);

static bool is_release;
static xkb_keysym_t typed_symbol;

Bool __wrap_XFilterEvent(XEvent *event, Window window) {
	if (event->type == KeyPress || event->type == KeyRelease) {
		is_release = event->type == KeyRelease;
	}
	return __real_XFilterEvent(event, window);
}

// Gio feeds the release of a key to the compose table as well as its press. A dead key then counts as typed twice,
// which ends the sequence before its letter comes.
enum xkb_compose_feed_result __wrap_xkb_compose_state_feed(struct xkb_compose_state *state, xkb_keysym_t symbol) {
	return is_release ? XKB_COMPOSE_FEED_IGNORED : __real_xkb_compose_state_feed(state, typed_symbol);
}

// The rows of an American keyboard, each with the code of its first key.
static const struct {
	xkb_keycode_t first;
	const char *symbols;
} american_rows[] = {{10, "1234567890-="}, {24, "qwertyuiop[]"}, {38, "asdfghjkl;'`"}, {51, "\\zxcvbnm,./"}};

// latin_symbol returns what a key types in the user's first Latin layout, or else on an American keyboard.
static xkb_keysym_t latin_symbol(struct xkb_keymap *keymap, xkb_keycode_t key) {
	for (xkb_layout_index_t layout = 0; layout < xkb_keymap_num_layouts_for_key(keymap, key); layout++) {
		const xkb_keysym_t *symbols;
		int count = xkb_keymap_key_get_syms_by_level(keymap, key, layout, 0, &symbols);
		if (count == 1 && symbols[0] > ' ' && symbols[0] <= '~') {
			return symbols[0];
		}
	}
	for (size_t row = 0; row < sizeof american_rows / sizeof american_rows[0]; row++) {
		for (xkb_keycode_t i = 0; american_rows[row].symbols[i] != 0; i++) {
			if (american_rows[row].first + i == key) {
				return american_rows[row].symbols[i];
			}
		}
	}
	return typed_symbol;
}

// Gio reports a letter key only if its symbol is ASCII, so a Cyrillic or Greek layout has no shortcuts. Such a key gets
// the symbol of its Latin twin. The text that it types is looked up separately, and does not change.
xkb_keysym_t __wrap_xkb_state_key_get_one_sym(struct xkb_state *state, xkb_keycode_t key) {
	const uint32_t first_greek = 0x370, last_of_other_scripts = 0x1cff;
	typed_symbol = __real_xkb_state_key_get_one_sym(state, key);
	uint32_t character = xkb_keysym_to_utf32(typed_symbol);
	if (character < first_greek || character > last_of_other_scripts) {
		return typed_symbol;
	}
	return latin_symbol(xkb_state_get_keymap(state), key);
}
