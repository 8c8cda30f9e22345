// Runs of parameters that several effects have. They are spread into `globals`, where order gives the DSL's positions.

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
    type: 'float', default: 1, min: 0.25, max: 4, step: 0.01, uniform: 'zoom',
    ui: {
      label: 'Zoom', control: 'slider', category: 'camera',
      hint: 'Magnifies the view without moving the camera',
    },
  },
}

// Where <placed> puts a picture, after fitting it.
export const placement = {
  zoom: {
    type: 'float', default: 1, min: 0.1, max: 10, step: 0.01, uniform: 'zoom',
    ui: {
      label: 'Zoom', control: 'slider', category: 'placement',
      hint: 'Magnifies it',
    },
  },
  moveX: {
    type: 'float', default: 0, min: -100, max: 100, step: 0.1, uniform: 'moveX',
    ui: {
      label: 'Move X', control: 'slider', category: 'placement',
      hint: 'How far it moves right, in percent of the shorter side',
    },
  },
  moveY: {
    type: 'float', default: 0, min: -100, max: 100, step: 0.1, uniform: 'moveY',
    ui: {
      label: 'Move Y', control: 'slider', category: 'placement',
      hint: 'How far it moves up, in percent of the shorter side',
    },
  },
  pixelated: {
    type: 'boolean', default: false, uniform: 'pixelated',
    ui: {
      label: 'Pixelated', control: 'checkbox', category: 'placement',
      hint: 'Enlarges pixels as squares, for pixel art',
    },
  },
}

// How an <escape> fractal is viewed and shaded.
export const escapeLook = {
  viewY: {
    type: 'float', default: 0, min: -2, max: 2, step: 0.00001, uniform: 'viewY',
    ui: {
      label: 'Imaginary', control: 'slider', category: 'view',
      hint: 'The imaginary part of the point in the middle of the view',
    },
  },
  angle: {
    type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
    ui: {
      label: 'Angle', control: 'slider', category: 'view',
      hint: 'Turns the view anticlockwise, in degrees',
    },
  },
  iterations: {
    type: 'int', default: 120, min: 8, max: 1000, step: 1, uniform: 'iterations',
    ui: {
      label: 'Iterations', control: 'slider', category: 'view',
      hint: 'More finds finer detail, and costs more',
    },
  },
  spread: {
    type: 'float', default: 1, min: 0.1, max: 8, step: 0.01, uniform: 'spread',
    ui: {
      label: 'Spread', control: 'slider', category: 'colors',
      hint: 'How quickly the colours change towards the set',
    },
  },
  shift: {
    type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'shift',
    ui: {
      label: 'Shift', control: 'slider', category: 'colors',
      hint: 'Slides the picture along the round of colours',
    },
  },
  relief: {
    type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'relief',
    ui: {
      label: 'Relief', control: 'slider', category: 'colors',
      hint: 'Lights the slopes around the set from the upper left',
    },
  },
}
