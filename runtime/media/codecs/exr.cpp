//go:build !windows || imagelibs

#include "exr.h"

#include <cstdio>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <string>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>

namespace {

struct Reader {
	explicit Reader(const char *path) : file(path) {}
	Imf::InputFile file;
	std::string channels;
};

// guarded keeps an exception from reaching Go.
template <typename Work> void guarded(exrFile *f, Work work) {
	try {
		work();
	} catch (const std::exception &e) {
		std::snprintf(f->fault, sizeof f->fault, "%s", e.what());
	} catch (...) {
		std::snprintf(f->fault, sizeof f->fault, "the library gave no reason");
	}
}

exrBox boxOf(const Imath::Box2i &b) { return {b.min.x, b.min.y, b.max.x, b.max.y}; }

ptrdiff_t dataWidth(const exrFile *f) { return ptrdiff_t(f->data.right) - f->data.left + 1; }

// origin returns where the pixel at 0, 0 would be, which is how the library is told of a buffer.
Imf::Rgba *origin(const exrFile *f, int top, uint16_t *pixels) {
	intptr_t offset = (top * dataWidth(f) + f->data.left) * intptr_t(sizeof(Imf::Rgba));
	return reinterpret_cast<Imf::Rgba *>(reinterpret_cast<intptr_t>(pixels) - offset);
}

} // namespace

exrFile *exrOpen(const char *path, int maxSide, int threads) {
	exrFile *f = new exrFile{};
	guarded(f, [&] {
		static std::once_flag configured;
		std::call_once(configured, [&] {
			Imf::Header::setMaxImageSize(maxSide, maxSide);
			Imf::Header::setMaxTileSize(maxSide, maxSide);
			Imf::setGlobalThreadCount(threads);
		});
		Reader *reader = new Reader(path);
		f->reader = reader;
		const Imf::Header &header = reader->file.header();
		f->display = boxOf(header.displayWindow());
		f->data = boxOf(header.dataWindow());
		Imf::Chromaticities c = Imf::hasChromaticities(header) ? Imf::chromaticities(header) : Imf::Chromaticities();
		const Imath::V2f points[] = {c.white, c.red, c.green, c.blue};
		for (int i = 0; i < 4; i++) {
			f->chromaticities[i][0] = points[i].x;
			f->chromaticities[i][1] = points[i].y;
		}
		for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
			reader->channels.append(channel.name()).append("\n");
		}
		f->channels = reader->channels.c_str();
	});
	return f;
}

void exrClose(exrFile *f) {
	delete static_cast<Reader *>(f->reader);
	delete f;
}

void exrRead(exrFile *f, char *const names[4], int top, int bottom, uint16_t *pixels) {
	guarded(f, [&] {
		Imf::FrameBuffer buffer;
		for (int i = 0; i < 4; i++) {
			char *first = reinterpret_cast<char *>(origin(f, top, pixels + i));
			size_t step = sizeof(Imf::Rgba);
			buffer.insert(names[i], Imf::Slice(Imf::HALF, first, step, step * dataWidth(f), 1, 1, i == 3 ? 1 : 0));
		}
		Imf::InputFile &file = static_cast<Reader *>(f->reader)->file;
		file.setFrameBuffer(buffer);
		file.readPixels(top, bottom);
	});
}

void exrReadLuminanceChroma(exrFile *f, int top, int bottom, uint16_t *pixels) {
	guarded(f, [&] {
		const Imf::InputFile &opened = static_cast<Reader *>(f->reader)->file;
		Imf::RgbaInputFile file(opened.fileName());
		if (file.dataWindow() != opened.header().dataWindow()) {
			throw std::runtime_error("it changed while it was being read");
		}
		file.setFrameBuffer(origin(f, top, pixels), 1, dataWidth(f));
		file.readPixels(top, bottom);
	});
}
