// Glazed gyroid: a volume that flows through itself, painted in layers and drawn as fired clay.
search filter, synth3d, filter3d, render
//weft: @note("A volume is a picture with three dimensions, and it travels on the violet wire. Add Carve Volume or Warp Volume before Volume Surface to cut it or bend it.")

shapeVolume(volumeSize: x128, shape: gyroid, size: 0.97, cells: 2.2, thickness: 0.35)
  .paintVolume(source: radius, bands: 1.05, startColor: #ffd23f, middleColor: #f0245c, endColor: #bfeee8)
  .volumeSurface(color: #ffffff, gloss: 0.9, zoom: 1.05, groundColor: #12343f)
  .write(o0)

render(o0)
