// Night drive: a striped sun over an endless floor, from a worn tape.
search synth, filter, mixer
//weft: @note("Transparency cuts shapes. The stripes erase the sun wherever they are opaque, because the mode of the node that joins them is destinationOut. Try its other modes.")

colorRamp(angle: 90, size: 0.5, centerY: 0.5, startColor: #ff2e88, middleColor: #4a1478, endColor: #0b0630, midpoint: 0.35)
  .write(o1)

sdfShape(shape: circle, size: 0.56, centerY: 0.32, color: #ffc94d)
  .porterDuff(tex: stripes(angle: 0, scale: 22, thickness: 0.25, groundOpacity: 0, speed: -8).crop(left: 0, right: 0, top: 32, bottom: 0), mode: destinationOut)
  .write(o2)

read(o1)
  .blend(tex: read(o2))
  .blend(tex: checker(scale: 9, tilt: 80, color: #19d3ff, groundColor: #1a0638, speed: 8).transform(moveY: -12.5, edges: hold).crop(left: 0, right: 0, top: 52, bottom: 0))
  .vhsTape(snow: 0.25, tracking: 0.35)
  .write(o0)

render(o0)
