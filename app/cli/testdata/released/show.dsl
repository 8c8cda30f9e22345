search synth, filter, mixer
//weft: @size(48, 32) @loop(4) @tone("filmic", 0.5) @note("Key 1 calms it.")
//weft: @scene(id: "scene1", name: "Calm", morph: 2, key: "1", channel: 10, note: 36)

image(file: "weft:green-screen.jpg")
  .transform(zoom: 1.4) //weft: @set(angle: keys(0, 20, "smooth", 0.5, 80, "linear")) @name("Turn")
  .write(o1)

colorRamp()
  .subchain(name: "Grade") {
    .gradientMap()
    .gaussianBlur(radius: osc(type: tri, max: 0.2)) //weft: @stored(scene: "scene1", radius: 4)
  }
  .switcher(tex: read(o1), tex2: checker(scale: 3), tex3: read(o1), crossfade: 0.4, speed: 1)
  .blend(tex: lettering(text: "1", size: 0.8, color: #ff4020))
  .blend(tex: read(o0), opacity: 0.3)
  .write(o0)
render(o0)
