// The types of a Weft effect's definition.js, for editors. Weft itself does not read this file.
// docs/authors/effects.md describes each field in full.

declare module '*/runtime/effect.js' {
  /** A number, a switch, a name, a colour such as '#ff8000', a vector, or the stops of a curve or a gradient. */
  export type Value = number | boolean | string | readonly unknown[] | object

  /** Any other text. It lets a value pass that a helper function has made, whose exact text TypeScript cannot tell. */
  type Other = string & {}

  /** A test of other parameters: the name of one that must be on, or a comparison. */
  export type Condition = string | { [field: string]: unknown }

  export interface Param {
    type: 'float' | 'int' | 'boolean' | 'color' | 'vec2' | 'vec3' | 'vec4' | 'mat3' | 'string' | 'member' | 'palette'
      | 'file' | 'curve' | 'gradient' | 'path' | 'surface' | 'volume' | 'geometry' | Other
    default?: Value
    /** The value that the editor gives a new node, if that is not the default. */
    initial?: Value
    /** The ends of the slider, which typing may pass. */
    min?: number | number[]
    max?: number | number[]
    step?: number
    /** The hard limits, such as [0, null]. */
    limits?: (number | number[] | null)[]
    /** Names and their values. An entry whose value is null is a heading. */
    choices?: Record<string, number | string | null>
    /** Takes the choices from a standard list. */
    enum?: string
    /** The value's name in the shader. The default is the parameter's name. */
    uniform?: string
    /** Makes the value a shader constant with this name. A change compiles the shader again. */
    define?: string
    /** For a port, a uniform that is 1 while a wire is connected. */
    colorModeUniform?: string
    /** Marks a speed, which is integrated while it is driven. */
    rateOf?: unknown
    /** The kinds of file that it takes. */
    accept?: string | string[]
    /** Hides the control unless other parameters have certain values. */
    requires?: Condition
    /** Advice for choosing random values. */
    randMin?: Value
    randMax?: Value
    randChance?: number
    randChoices?: Value[]
    zero?: Value
    ui?: ParamUI
  }

  export interface ParamUI {
    label?: string
    hint?: string
    /** The default depends on the type. false gives no control. */
    control?: 'slider' | 'dropdown' | 'checkbox' | 'color' | 'button' | 'vector' | 'text' | 'file' | 'curve'
      | 'gradient' | 'path' | 'wheel' | 'pad' | Other | boolean
    /** The group in which the control is shown, in camelCase. */
    category?: string
    /** Greys the control out unless the condition holds. */
    enabledBy?: Condition
    hidden?: boolean
    buttonLabel?: string
    multiline?: boolean
    format?: 'vector' | Other
    /** A change starts the simulation again. */
    resetOnChange?: boolean
    /** The parameter that is the second axis of a pad. */
    pair?: string
    /** The channel whose histogram is drawn behind a curve. */
    histogram?: 'luma' | 'red' | 'green' | 'blue' | Other
  }

  /** Pixels, 'screen', a percentage such as '50%', a formula of $WIDTH and $HEIGHT, or a size that follows a parameter. */
  export type Size = number | string
    | { scale: number, clamp?: { min?: number, max?: number }, inputOverride?: string }
    | { screenDivide: string, default?: number, inputOverride?: string }
    | { param: string, paramDefault?: number, default?: number, multiply?: number, power?: number, inputOverride?: string }

  export interface Texture {
    width?: Size
    height?: Size
    /** Only in textures3d. */
    depth?: Size
    /** Such as 'rgba8', 'rgba16f' (the default), 'rgba32f', 'r32f', or a name of WebGPU's. */
    format?: string
    mipmaps?: boolean
    /** When its size changes, it is resampled and not emptied. */
    persistent?: boolean
    /** Only in textures3d. */
    filter?: 'nearest' | 'linear'
    /** Weft fills it with the sound. */
    sound?: 'waveform' | 'spectrum' | 'both'
    /** The path of a picture that comes with the effect. */
    picture?: string
  }

  export interface Predicate { uniform: string, equals: Value }

  export interface Pass {
    /** The shader: 'main' means wgsl/main.wgsl. */
    program: string
    name?: string
    type?: string
    entryPoint?: string
    /** The shader's textures, and the textures or ports that they read. 'inputTex' is the node's input. */
    inputs?: Record<string, string>
    /** The textures that it draws to, in the order of their locations. 'outputTex' is the node's picture. */
    outputs?: Record<string, string>
    drawBuffers?: number
    /** The shader's uniforms, and the parameters or built-in values that they get. */
    uniforms?: Record<string, Value>
    /** A filter and a wrap for each sampler or texture, such as 'linear repeat'. */
    samplerTypes?: Record<string, string>
    /** Constants for this pass alone. */
    defines?: Record<string, number | boolean>
    /** The shader gives straight alpha, which Weft premultiplies. */
    straightAlpha?: boolean
    /** How many times it runs: a number, or the name of a parameter. */
    repeat?: number | string
    conditions?: { runIf?: Predicate[], skipIf?: Predicate[] }
    /** Empties the outputs first. */
    clear?: boolean
    /** true adds to the output. A pair gives the factors of the source and the destination. */
    blend?: boolean | string[]
    viewport?: { x?: Size, y?: Size, w?: Size, h?: Size, width?: Size, height?: Size }
    drawMode?: 'points' | 'billboards' | 'triangles' | 'quad' | Other
    /** How many to draw. 'input', 'auto' and 'screen' draw one for each texel. */
    count?: number | 'input' | 'auto' | 'screen' | Other
    countUniform?: string
    instances?: number | string | object
    workgroups?: number[]
    threads?: Size | Size[]
    storageTextures?: Record<string, string>
    storageBuffers?: Record<string, { size?: number }>
    buffers?: Record<string, string | { buffer: string, poolOffset?: number }>
    vertexBuffers?: object[]
  }

  export interface Buffer {
    /** In bytes. */
    size: number | { param: string, multiply?: number } | { perPixel: number }
    usage?: string[]
    pool?: number
    transient?: boolean
  }

  export type Layout = Record<string, { slot: number, components: string }> | object[]

  export interface Definition {
    /** The name that the user sees. */
    name: string
    /** The effect's name in the DSL. The default is the folder's name. */
    func?: string
    namespace?: string
    id?: string
    description?: string
    credit?: string
    tags?: string[]
    /** Other words that users may search for it by. */
    keywords?: string[]
    /** The parameters. Each is a control, and reaches the shader as a uniform. */
    globals?: Record<string, Param>
    /** The parameters that can be dragged on the picture. */
    handles?: object[]
    passes: Pass[]
    textures?: Record<string, Texture>
    textures3d?: Record<string, Texture>
    buffers?: Record<string, Buffer>
    inits?: Record<string, object>
    queues?: Record<string, object>
    frames?: Record<string, { init?: string[], before?: string[], perform?: string[] }>
    /** The textures that the next node receives. */
    outputTex?: string
    outputTex3d?: string
    outputGeo?: string
    outputXyz?: string
    outputVel?: string
    outputRgba?: string
    /** A texture that Weft fills with a file, text or a camera. */
    externalTexture?: string
    externalMesh?: string
    builtinMeshes?: Record<string, string>
    uniformLayout?: Layout
    uniformLayouts?: Record<string, Layout>
    /** Old names of parameters, and their present ones. */
    paramAliases?: Record<string, string>
    openCategories?: string[]
    /** An example, in the DSL. */
    defaultProgram?: string
    hidden?: boolean
    deprecatedBy?: string
    onInit?(this: Effect): void
    /** Runs before each frame. Each field of the result becomes a uniform. */
    onUpdate?(this: Effect, frame: { time: number, delta: number, uniforms: Record<string, any> }): object | void
    onDestroy?(this: Effect): void
    /** Paints a texture in the background, and again when a value changes. */
    asyncInit?(this: Effect, context: {
      width: number
      height: number
      params: Record<string, any>
      updateTexture(name: string, canvas: unknown): void
      isCancelled(): boolean
    }): unknown
  }

  export class Effect {
    constructor(definition?: Definition)
    /** What the hooks of one node keep from frame to frame. */
    state: Record<string, any>
    uniforms: Record<string, any>
  }
}
