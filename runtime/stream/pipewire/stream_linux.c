#include "stream_linux.h"

#include <dlfcn.h>
#include <pipewire/pipewire.h>
#include <spa/param/video/format-utils.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "_cgo_export.h"

#define FUNCTIONS(X) \
	X(pw_init) X(pw_properties_new) X(pw_proxy_destroy) X(pw_context_new) X(pw_context_connect) X(pw_context_destroy) \
	X(pw_thread_loop_new) X(pw_thread_loop_get_loop) X(pw_thread_loop_start) X(pw_thread_loop_stop) \
	X(pw_thread_loop_destroy) X(pw_thread_loop_lock) X(pw_thread_loop_unlock) X(pw_thread_loop_signal) \
	X(pw_thread_loop_timed_wait) X(pw_stream_new_simple) X(pw_stream_connect) X(pw_stream_destroy) \
	X(pw_stream_get_state) X(pw_stream_update_params) X(pw_stream_dequeue_buffer) X(pw_stream_queue_buffer) \
	X(pw_stream_trigger_process) X(pw_log_set_level)

#define DECLARE(name) __typeof__(name) *name;
static struct { FUNCTIONS(DECLARE) } lib;

bool weft_load(void) {
	void *library = dlopen("libpipewire-0.3.so.0", RTLD_NOW);
#define FIND(name) if (library == NULL || (lib.name = dlsym(library, #name)) == NULL) return false;
	FUNCTIONS(FIND)
	lib.pw_init(NULL, NULL);
	// Weft reports each fault in its own words, so the library's log is only for those who ask for it.
	if (getenv("PIPEWIRE_DEBUG") == NULL) lib.pw_log_set_level(SPA_LOG_LEVEL_NONE);
	return true;
}

enum { PIXEL_BYTES = 4, MAX_SIDE = 16384, POD_BYTES = 1024, LIST_SECONDS = 2 };

struct weft_stream {
	uintptr_t handle;
	bool sends;
	struct pw_thread_loop *loop;
	struct pw_stream *stream;
	struct spa_video_info_raw format; // as it was agreed with the other end
	uint64_t sent;
};

static bool is_bgr(const weft_stream *s) {
	return s->format.format == SPA_VIDEO_FORMAT_BGRA || s->format.format == SPA_VIDEO_FORMAT_BGRx;
}

static void state_changed(void *data, enum pw_stream_state old, enum pw_stream_state state, const char *error) {
	weft_stream *s = data;
	if (state == PW_STREAM_STATE_ERROR || state == PW_STREAM_STATE_UNCONNECTED) {
		weftEnded(s->handle, (char *)(error != NULL ? error : "the connection has ended"));
	}
}

// param_changed asks for buffers in ordinary memory, once the format is agreed.
static void param_changed(void *data, uint32_t id, const struct spa_pod *param) {
	weft_stream *s = data;
	if (id != SPA_PARAM_Format || param == NULL || spa_format_video_raw_parse(param, &s->format) < 0) {
		return;
	}
	weftLinked(s->handle);
	uint8_t memory[POD_BYTES];
	struct spa_pod_builder b = SPA_POD_BUILDER_INIT(memory, sizeof memory);
	struct spa_pod_frame object;
	spa_pod_builder_push_object(&b, &object, SPA_TYPE_OBJECT_ParamBuffers, SPA_PARAM_Buffers);
	spa_pod_builder_add(&b,
		SPA_PARAM_BUFFERS_dataType, SPA_POD_CHOICE_FLAGS_Int(1 << SPA_DATA_MemPtr | 1 << SPA_DATA_MemFd), 0);
	// A receiver asks for room too, because GStreamer's sink may leave the size to the other end.
	int stride = SPA_MIN(s->format.size.width, MAX_SIDE) * PIXEL_BYTES;
	int size = stride * SPA_MIN(s->format.size.height, MAX_SIDE);
	spa_pod_builder_add(&b, SPA_PARAM_BUFFERS_size, SPA_POD_CHOICE_RANGE_Int(size, size, INT32_MAX), 0);
	if (s->sends) {
		spa_pod_builder_add(&b,
			SPA_PARAM_BUFFERS_buffers, SPA_POD_CHOICE_RANGE_Int(8, 2, 16),
			SPA_PARAM_BUFFERS_blocks, SPA_POD_Int(1),
			SPA_PARAM_BUFFERS_stride, SPA_POD_Int(stride), 0);
	}
	const struct spa_pod *params[2] = {spa_pod_builder_pop(&b, &object)};
	params[1] = spa_pod_builder_add_object(&b, SPA_TYPE_OBJECT_ParamMeta, SPA_PARAM_Meta,
		SPA_PARAM_META_type, SPA_POD_Id(SPA_META_Header),
		SPA_PARAM_META_size, SPA_POD_Int(sizeof(struct spa_meta_header)));
	lib.pw_stream_update_params(s->stream, params, SPA_N_ELEMENTS(params));
}

// deliver passes a buffer to Go, if it holds a whole picture.
static void deliver(weft_stream *s, const struct spa_data *d) {
	uint64_t width = s->format.size.width;
	uint64_t height = s->format.size.height;
	struct spa_chunk chunk = *d->chunk; // The other process can change the original.
	uint64_t stride = chunk.stride > 0 ? chunk.stride : width * PIXEL_BYTES;
	uint64_t length = stride * (height - 1) + width * PIXEL_BYTES;
	bool is_sized = width > 0 && height > 0 && width <= MAX_SIDE && height <= MAX_SIDE;
	bool is_whole = chunk.size >= length && chunk.offset + length <= d->maxsize && stride >= width * PIXEL_BYTES;
	if (d->data == NULL || !is_sized || !is_whole || chunk.flags & SPA_CHUNK_FLAG_CORRUPTED) {
		return;
	}
	bool alpha = s->format.format == SPA_VIDEO_FORMAT_RGBA || s->format.format == SPA_VIDEO_FORMAT_BGRA;
	weftReceived(s->handle, (uint8_t *)d->data + chunk.offset, length, stride, width, height, is_bgr(s), alpha);
}

static void process(void *data) {
	weft_stream *s = data;
	struct pw_buffer *buffer;
	while (!s->sends && (buffer = lib.pw_stream_dequeue_buffer(s->stream)) != NULL) {
		deliver(s, &buffer->buffer->datas[0]);
		lib.pw_stream_queue_buffer(s->stream, buffer);
	}
}

static void trigger_done(void *data) { weftCycleDone(((weft_stream *)data)->handle); }

static const struct pw_stream_events stream_events = {
	PW_VERSION_STREAM_EVENTS,
	.state_changed = state_changed, .param_changed = param_changed, .process = process, .trigger_done = trigger_done,
};

// begin_format starts the list of the formats that both ends take.
static void begin_format(struct spa_pod_builder *b, struct spa_pod_frame *object) {
	spa_pod_builder_push_object(b, object, SPA_TYPE_OBJECT_Format, SPA_PARAM_EnumFormat);
	spa_pod_builder_add(b,
		SPA_FORMAT_mediaType, SPA_POD_Id(SPA_MEDIA_TYPE_video),
		SPA_FORMAT_mediaSubtype, SPA_POD_Id(SPA_MEDIA_SUBTYPE_raw),
		SPA_FORMAT_VIDEO_format, SPA_POD_CHOICE_ENUM_Id(5, SPA_VIDEO_FORMAT_RGBA,
			SPA_VIDEO_FORMAT_RGBA, SPA_VIDEO_FORMAT_RGBx, SPA_VIDEO_FORMAT_BGRA, SPA_VIDEO_FORMAT_BGRx), 0);
}

static weft_stream *open_stream(uintptr_t handle, bool sends, struct pw_properties *props, const struct spa_pod *format) {
	weft_stream *s = calloc(1, sizeof *s);
	*s = (weft_stream){.handle = handle, .sends = sends, .loop = lib.pw_thread_loop_new("weft", NULL)};
	if (s->loop != NULL) {
		s->stream = lib.pw_stream_new_simple(lib.pw_thread_loop_get_loop(s->loop), "Weft", props, &stream_events, s);
	}
	enum spa_direction direction = sends ? SPA_DIRECTION_OUTPUT : SPA_DIRECTION_INPUT;
	int flags = PW_STREAM_FLAG_MAP_BUFFERS |
		(sends ? PW_STREAM_FLAG_DRIVER : PW_STREAM_FLAG_AUTOCONNECT | PW_STREAM_FLAG_DONT_RECONNECT);
	if (s->stream == NULL || lib.pw_stream_connect(s->stream, direction, PW_ID_ANY, flags, &format, 1) < 0 ||
		lib.pw_thread_loop_start(s->loop) < 0) {
		weft_close(s);
		return NULL;
	}
	return s;
}

weft_stream *weft_source(uintptr_t handle, const char *name, int width, int height, int millihertz) {
	uint8_t memory[POD_BYTES];
	struct spa_pod_builder b = SPA_POD_BUILDER_INIT(memory, sizeof memory);
	struct spa_pod_frame object;
	struct spa_fraction rate = millihertz % 1000 == 0 ? SPA_FRACTION(millihertz / 1000, 1) : SPA_FRACTION(millihertz, 1000);
	begin_format(&b, &object);
	spa_pod_builder_add(&b,
		SPA_FORMAT_VIDEO_size, SPA_POD_Rectangle(&SPA_RECTANGLE(width, height)),
		SPA_FORMAT_VIDEO_framerate, SPA_POD_Fraction(&rate), 0);
	struct pw_properties *props = lib.pw_properties_new(
		"media.class", "Video/Source", "media.role", "Camera", "node.name", name, "node.description", name, NULL);
	return open_stream(handle, true, props, spa_pod_builder_pop(&b, &object));
}

weft_stream *weft_receiver(uintptr_t handle, const char *name) {
	uint8_t memory[POD_BYTES];
	struct spa_pod_builder b = SPA_POD_BUILDER_INIT(memory, sizeof memory);
	struct spa_pod_frame object;
	begin_format(&b, &object);
	// In place of a source that is missing, the session manager would otherwise give the computer's camera.
	struct pw_properties *props = lib.pw_properties_new(
		"media.type", "Video", "media.category", "Capture", "media.role", "Camera", "target.object", name,
		"node.dont-reconnect", "true", "node.dont-fallback", "true", NULL);
	return open_stream(handle, false, props, spa_pod_builder_pop(&b, &object));
}

// fill copies a picture to a buffer, in the format that was agreed.
static void fill(weft_stream *s, struct spa_buffer *buffer, const uint8_t *pixels) {
	struct spa_data *d = &buffer->datas[0];
	uint8_t *to = d->data;
	uint32_t stride = s->format.size.width * PIXEL_BYTES;
	uint32_t size = stride * s->format.size.height;
	if (to == NULL || d->maxsize < size) {
		d->chunk->size = 0;
		return;
	}
	memcpy(to, pixels, size);
	for (uint32_t i = 0; is_bgr(s) && i < size; i += PIXEL_BYTES) {
		to[i] = pixels[i + 2];
		to[i + 2] = pixels[i];
	}
	*d->chunk = (struct spa_chunk){.size = size, .stride = stride};
	struct spa_meta_header *header = spa_buffer_find_meta_data(buffer, SPA_META_Header, sizeof *header);
	if (header != NULL) {
		struct timespec now;
		clock_gettime(CLOCK_MONOTONIC, &now);
		*header = (struct spa_meta_header){.pts = SPA_TIMESPEC_TO_NSEC(&now), .seq = s->sent++};
	}
}

bool weft_send(weft_stream *s, const uint8_t *pixels) {
	lib.pw_thread_loop_lock(s->loop);
	bool streaming = lib.pw_stream_get_state(s->stream, NULL) == PW_STREAM_STATE_STREAMING;
	if (streaming) {
		// A receiver that is behind holds every buffer. The cycle then only takes back those that it has released.
		struct pw_buffer *buffer = lib.pw_stream_dequeue_buffer(s->stream);
		if (buffer != NULL) {
			fill(s, buffer->buffer, pixels);
			lib.pw_stream_queue_buffer(s->stream, buffer);
		}
		lib.pw_stream_trigger_process(s->stream);
	}
	lib.pw_thread_loop_unlock(s->loop);
	return streaming;
}

void weft_close(weft_stream *s) {
	if (s->loop != NULL) {
		lib.pw_thread_loop_stop(s->loop);
		if (s->stream != NULL) {
			lib.pw_stream_destroy(s->stream);
		}
		lib.pw_thread_loop_destroy(s->loop);
	}
	free(s);
}

// listing is the state of one weft_list.
struct listing {
	uintptr_t handle;
	struct pw_thread_loop *loop;
};

static void found(
	void *data, uint32_t id, uint32_t permissions, const char *type, uint32_t version, const struct spa_dict *props) {
	const char *class = props != NULL ? spa_dict_lookup(props, "media.class") : NULL;
	const char *name = props != NULL ? spa_dict_lookup(props, "node.name") : NULL;
	if (name != NULL && (spa_streq(class, "Video/Source") || spa_streq(class, "Stream/Output/Video"))) {
		weftListed(((struct listing *)data)->handle, (char *)name);
	}
}

static void listed(void *data, uint32_t id, int seq) { lib.pw_thread_loop_signal(((struct listing *)data)->loop, false); }

bool weft_list(uintptr_t handle) {
	static const struct pw_registry_events registry_events = {PW_VERSION_REGISTRY_EVENTS, .global = found};
	static const struct pw_core_events core_events = {PW_VERSION_CORE_EVENTS, .done = listed};
	struct listing listing = {handle, lib.pw_thread_loop_new("weft", NULL)};
	if (listing.loop == NULL) {
		return false;
	}
	struct pw_context *context = lib.pw_context_new(lib.pw_thread_loop_get_loop(listing.loop), NULL, 0);
	struct pw_core *core = context != NULL ? lib.pw_context_connect(context, NULL, 0) : NULL;
	struct spa_hook registry_hook = {0};
	struct spa_hook core_hook = {0};
	if (core != NULL) {
		struct pw_registry *registry = pw_core_get_registry(core, PW_VERSION_REGISTRY, 0);
		pw_registry_add_listener(registry, &registry_hook, &registry_events, &listing);
		pw_core_add_listener(core, &core_hook, &core_events, &listing);
		pw_core_sync(core, PW_ID_CORE, 0);
		lib.pw_thread_loop_lock(listing.loop);
		lib.pw_thread_loop_start(listing.loop);
		lib.pw_thread_loop_timed_wait(listing.loop, LIST_SECONDS);
		lib.pw_thread_loop_unlock(listing.loop);
		lib.pw_thread_loop_stop(listing.loop);
		lib.pw_proxy_destroy((struct pw_proxy *)registry);
	}
	if (context != NULL) {
		lib.pw_context_destroy(context);
	}
	lib.pw_thread_loop_destroy(listing.loop);
	return core != NULL;
}
