// Deep water: a clip of ink shows through a word, and then floods the page, by masks on the timeline.
search synth, filter, mixer
//weft: @loop(8) @marker(0, "Word") @marker(3.5, "Flood") @marker(6.5, "Ebb")
//weft: @note("A mask is any picture. The word and a wave are joined into one, which says where the clip shows. Press Ctrl+2: keyframes raise the wave, and where it covers the word, the two cancel.")

lettering(text: "DEEP", size: 0.62, weight: 500, outlineWidth: 0.035, outlineColor: #ffffff, tracking: 0.04) //weft: @name("Word")
  .write(o1)

sdfShape(shape: box, size: 2, stretch: 1, rounding: 0) //weft: @name("Wave")
  //weft: @set(centerY: curve(0, -2.85, "hold", 2, -2.85, "smooth", 4.5, -2.02, "smooth", 6.5, -2.02, "smooth", 8, -2.85, "hold"))
  .ripple(shape: flag, amount: 4, scale: 1.1, damping: 0, shading: 0, speed: 3)
  .porterDuff(tex: read(o1), mode: xor)
  .write(o2)

flatColor(color: #f2efe6)
  .blend(tex: lettering(text: "A  FILM  IN  THREE  TIDES", size: 0.036, weight: 500, tracking: 0.35, color: #0a2c6e, posY: 0.13))
  .blend(tex: video(file: "weft:ink.webp", fit: fill, bounce: true, blend: true).gradientMap(gradient: gradient(0, #020a24, 0.35, #0a3fb0, 0.7, #0fa5b8, 1, #8fe8dc)),
    _mask: read(o2), _maskChannel: alpha)
  .write(o0)

render(o0)
