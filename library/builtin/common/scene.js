// The parameters and textures that 3D effects share. The groups of parameters are used as those of controls.js are.

// The camera of <stage>.
export const orbit = {
  angle: {
    type: 'float', default: 25, min: -180, max: 180, step: 1, uniform: 'angle',
    ui: {
      label: 'Angle', control: 'slider', category: 'camera',
      hint: 'Where the camera stands round the scene, in degrees',
    },
  },
  tilt: {
    type: 'float', default: 20, min: -90, max: 90, step: 1, uniform: 'tilt',
    ui: {
      label: 'Tilt', control: 'slider', category: 'camera',
      hint: 'How far above the level it stands, in degrees',
    },
  },
  distance: {
    type: 'float', default: 3.5, min: 0.3, max: 7, step: 0.01, uniform: 'distance',
    ui: {
      label: 'Distance', control: 'slider', category: 'camera',
      hint: 'How far it is from the centre; the scene reaches to 1',
    },
  },
  zoom: {
    type: 'float', default: 1, min: 0.25, max: 4, step: 0.01, uniform: 'zoom', limits: [0, null],
    ui: {
      label: 'Zoom', control: 'slider', category: 'camera',
      hint: 'Magnifies the view without moving the camera',
    },
  },
}

// How fast the camera of `orbit` circles the scene.
export const orbitSpeed = (speed) => ({
  speed: {
    type: 'int', default: speed, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
    ui: {
      label: 'Speed', control: 'slider', category: 'animation',
      hint: 'Times that the camera goes round in a loop',
    },
  },
})

// The material of a solid.
export const material = ({ color, metal, gloss }) => ({
  color: {
    type: 'color', default: color, uniform: 'color',
    ui: {
      label: 'Colour', control: 'color', category: 'material',
      hint: 'Multiplies any colour that it has already',
    },
  },
  metal: {
    type: 'float', default: metal, min: 0, max: 1, step: 0.01, uniform: 'metal', limits: [0, 1],
    ui: {
      label: 'Metal', control: 'slider', category: 'material',
      hint: 'From paint at 0 to a tinted mirror at 1',
    },
  },
  gloss: {
    type: 'float', default: gloss, min: 0, max: 1, step: 0.01, uniform: 'gloss', limits: [0, 1],
    ui: {
      label: 'Gloss', control: 'slider', category: 'material',
      hint: 'How sharp and strong its reflections are',
    },
  },
})

// The main lamp.
export const keyLight = {
  lightAngle: {
    type: 'float', default: 130, min: -180, max: 180, step: 1, uniform: 'lightAngle',
    ui: {
      label: 'Light angle', control: 'slider', category: 'light',
      hint: 'The side of the picture that the lamp shines from, in degrees',
    },
  },
}

// The second lamp, which outlines a solid.
export const rimLight = {
  rimColor: {
    type: 'color', default: [0.25, 0.55, 1], uniform: 'rimColor',
    ui: {
      label: 'Rim light', control: 'color', category: 'light',
      hint: 'The colour of a second lamp, opposite and behind',
    },
  },
}

// The background of a scene. The argument is its default colour.
export const sceneGround = (color) => ({
  groundColor: {
    type: 'color', default: color, uniform: 'groundColor',
    ui: {
      label: 'Ground', control: 'color', category: 'ground',
      hint: 'The colour behind the scene',
      enabledBy: { param: 'groundOpacity', gt: 0 },
    },
  },
  groundOpacity: {
    type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'groundOpacity', limits: [0, 1],
    ui: {
      label: 'Ground opacity', control: 'slider', category: 'ground',
      hint: 'At 0 the scene stands on nothing',
    },
  },
})

// The size of the volume that a generator makes. The argument is the default number of voxels along an edge.
export const volumeResolution = (size) => ({
  volumeSize: {
    type: 'int', default: size, uniform: 'volumeSize', choices: { x16: 16, x32: 32, x64: 64, x96: 96, x128: 128 },
    ui: {
      label: 'Resolution', control: 'dropdown', category: 'volume',
      hint: 'Voxels along each edge; twice as many cost eight times as much',
    },
  },
})

// The size of the input volume. It has no control, because the generator at the start of the chain sets it.
export const inheritedVolumeSize = {
  volumeSize: { type: 'int', default: 64, min: 16, max: 128, uniform: 'volumeSize', ui: { control: false } },
}

// A texture that holds a volume, with its slices stacked one above another.
export const volumeTexture = { width: { param: 'volumeSize' }, height: { param: 'volumeSize', power: 2 } }
