// Club set: four clips of op art on a Switch, and three scenes that recolour them on the bar.
search synth, filter, mixer
//weft: @loop(8) @tempo(120, 0, 4)
//weft: @note("Playing live. Press Ctrl+4. The Switch goes round its four clips, one in each bar: set its Speed to 0, and click a clip to launch it yourself. The keys 1, 2 and 3 morph to scenes, which store the colours.")
//weft: @scene(id: "scene1", name: "Acid", beats: 1, key: "1", quantise: "beat")
//weft: @scene(id: "scene2", name: "Ice", beats: 2, key: "2", quantise: "beat")
//weft: @scene(id: "scene3", name: "Alarm", beats: 0, key: "3", quantise: "bar")

stripes(shape: rings, scale: 11, wave: 0.8, waveCount: 8, speed: 16)
  .switcher(
    tex: truchetTiles(scale: 4, strands: 3, thickness: 0.42, pulse: 0.5, speed: 4),
    tex2: checker(scale: 6, speed: 8).polarWrap(mode: tunnel, repeats: 2).twirl(amount: 130, size: 2),
    tex3: dots(scale: 13, size: 1.1, swell: 0.9, speed: 8),
    speed: 1, beats: 2, transition: flatColor().wipe(shape: iris, softness: 0))
  .transform(edges: mirror) //weft: @name("Kick") @set(zoom: expr("1 + 0.05 * (1 - fract(beat)) ^ 3 + 0.1 * bass"))
  .gradientMap(stops: 2, color1: #0c0c10, color5: #d4ff1e)
  //weft: @stored(scene: "scene1", stops: 2, color1: #0c0c10, color5: #d4ff1e)
  //weft: @stored(scene: "scene2", stops: 2, color1: #0b2be0, color5: #eaf6ff)
  //weft: @stored(scene: "scene3", stops: 2, color1: #140000, color5: #ff2414)
  .write(o0)

render(o0)
