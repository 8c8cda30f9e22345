// Groups of parameters that several effects share. An effect spreads a group into its `globals`, where the order of the
// parameters gives their positions in the DSL. A group that is a function takes the defaults that vary by effect.

// How <placed> fits a picture to the frame, and where it then puts it. The argument is the default of `fit`.
export const placement = (fit = 0) => ({
  fit: {
    type: 'int', default: fit, choices: { fit: 0, fill: 1, stretch: 2, actual: 3 }, uniform: 'fit',
    ui: {
      label: 'Fit', control: 'dropdown', category: 'placement',
      hint: 'Shows all of it, covers the frame, stretches it to the frame, or keeps its pixels 1:1',
    },
  },
  zoom: {
    type: 'float', default: 1, min: 0.1, max: 10, step: 0.01, uniform: 'zoom', limits: [0, null],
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
})

// How an <escape> fractal is viewed and shaded.
export const escapeLook = ({ zoom, viewX }) => ({
  zoom: {
    type: 'float', default: zoom, min: -1, max: 14, step: 0.01, uniform: 'zoom',
    ui: {
      label: 'Zoom', control: 'slider', category: 'view',
      hint: 'How many times the view has doubled in size',
    },
  },
  viewX: {
    type: 'float', default: viewX, min: -2, max: 2, step: 0.00001, uniform: 'viewX',
    ui: {
      label: 'Real', control: 'slider', category: 'view',
      hint: 'The real part of the point in the middle of the view',
    },
  },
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
    type: 'int', default: 120, min: 8, max: 1000, step: 1, uniform: 'iterations', limits: [1, 10000],
    ui: {
      label: 'Iterations', control: 'slider', category: 'view',
      hint: 'More finds finer detail, and costs more',
    },
  },
  spread: {
    type: 'float', default: 1, min: 0.1, max: 8, step: 0.01, uniform: 'spread',
    ui: {
      label: 'Spread', control: 'slider', category: 'colours',
      hint: 'How quickly the colours change towards the set',
    },
  },
  shift: {
    type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'shift',
    ui: {
      label: 'Shift', control: 'slider', category: 'colours',
      hint: 'Slides the picture along the round of colours',
    },
  },
  relief: {
    type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'relief',
    ui: {
      label: 'Relief', control: 'slider', category: 'colours',
      hint: 'Lights the slopes around the set from the upper left',
    },
  },
})

// The point around which an effect works.
export const center = {
  centerX: {
    type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
    ui: {
      label: 'Centre X', control: 'slider', category: 'placement',
      hint: 'From the left edge at -1 to the right edge at 1',
    },
  },
  centerY: {
    type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
    ui: {
      label: 'Centre Y', control: 'slider', category: 'placement',
      hint: 'From the bottom edge at -1 to the top edge at 1',
    },
  },
}

// The background of a flat picture. The argument is its default colour.
export const ground = (color) => ({
  groundColor: {
    type: 'color', default: color, uniform: 'groundColor',
    ui: {
      label: 'Ground', control: 'color', category: 'colours',
      hint: 'The colour behind it all',
      enabledBy: { param: 'groundOpacity', gt: 0 },
    },
  },
  groundOpacity: {
    type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'groundOpacity', limits: [0, 1],
    ui: {
      label: 'Ground opacity', control: 'slider', category: 'colours',
      hint: '0 leaves the ground transparent',
    },
  },
})

// The four colours that `colorRound` cycles through.
export const colorCycle = ({ dark, rising, light, falling }) => ({
  darkColor: {
    type: 'color', default: dark, uniform: 'darkColor',
    ui: {
      label: 'Dark', control: 'color', category: 'colours',
      hint: 'The colour at which the round starts and ends',
    },
  },
  risingColor: {
    type: 'color', default: rising, uniform: 'risingColor',
    ui: {
      label: 'Rising', control: 'color', category: 'colours',
      hint: 'The colour between dark and light',
    },
  },
  lightColor: {
    type: 'color', default: light, uniform: 'lightColor',
    ui: {
      label: 'Light', control: 'color', category: 'colours',
      hint: 'The colour halfway round',
    },
  },
  fallingColor: {
    type: 'color', default: falling, uniform: 'fallingColor',
    ui: {
      label: 'Falling', control: 'color', category: 'colours',
      hint: 'The colour between light and dark',
    },
  },
})

// How a picture is read as the height of a surface.
export const heightField = ({ depth, smoothing }) => ({
  channel: {
    type: 'int', default: 0, uniform: 'channel',
    choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4 },
    ui: {
      label: 'Height', control: 'dropdown', category: 'surface',
      hint: 'The channel that raises the surface',
    },
  },
  depth: {
    type: 'float', default: depth, min: -20, max: 20, step: 0.05, uniform: 'depth',
    ui: {
      label: 'Depth', control: 'slider', category: 'surface',
      hint: 'How far white stands above black, in percent of the shorter side',
    },
  },
  smoothing: {
    type: 'float', default: smoothing, min: 0, max: 5, step: 0.01, uniform: 'smoothing', limits: [0, 100],
    ui: {
      label: 'Smoothing', control: 'slider', category: 'surface',
      hint: 'Rounds the surface off, in percent of the shorter side',
    },
  },
})

// The wave that an audio visualiser shows while there is no sound.
export const idleWave = {
  idle: {
    type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'idle',
    ui: {
      label: 'Idle', control: 'slider', category: 'motion',
      hint: 'The height of the slow wave that shows in silence',
    },
  },
  speed: {
    type: 'int', default: 1, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
    ui: {
      label: 'Speed', control: 'slider', category: 'motion',
      hint: 'Cycles of that wave in each loop',
      enabledBy: { param: 'idle', gt: 0 },
    },
  },
}

// The parameters of `trails` in passes.js. The argument is the default length of the trail.
export const trailControls = (trail) => ({
  trail: {
    type: 'float', default: trail, min: 0, max: 1, step: 0.01, uniform: 'trail', limits: [0, 1],
    ui: {
      label: 'Trail', control: 'slider', category: 'look',
      hint: 'How long the light lingers behind a particle',
    },
  },
  backdrop: {
    type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'backdrop', limits: [0, 1],
    ui: {
      label: 'Backdrop', control: 'slider', category: 'look',
      hint: 'The opacity of the input behind the particles',
    },
  },
  resetState: {
    type: 'boolean', default: false, uniform: 'resetState',
    ui: {
      label: 'Reset', control: 'button', buttonLabel: 'Restart', category: 'look',
      hint: 'Clears the trails',
    },
  },
})

// How a simulation of cells starts.
export const sowing = {
  seed: {
    type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
    ui: {
      label: 'Seed', control: 'slider', resetOnChange: true, category: 'dish',
      hint: 'Picks another pattern of the same kind',
    },
  },
  resetState: {
    type: 'boolean', default: false, uniform: 'resetState',
    ui: {
      label: 'Reset', control: 'button', buttonLabel: 'Restart', category: 'dish',
      hint: 'Sows the dish again',
    },
  },
}
