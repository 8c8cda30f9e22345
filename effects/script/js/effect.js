// The module that every import ending in runtime/effect.js receives.

const hooks = ['onInit', 'onUpdate', 'onDestroy', 'asyncInit'];

// Effect copies every key of its configuration, so that the validator can report unknown ones.
// Hooks stay in the configuration, where a subclass's method reaches them through super.
export class Effect {
  constructor(config = {}) {
    Object.defineProperty(this, '__config', { value: config });
    this.state = {};
    this.uniforms = {};
    for (const key of Object.keys(config)) {
      if (!hooks.includes(key) || typeof config[key] !== 'function') this[key] = config[key];
    }
  }
}

for (const name of hooks) {
  const hook = function (context) {
    return this.__config[name]?.call(this, context);
  };
  hook.__inherited = true;
  Object.defineProperty(Effect.prototype, name, { value: hook, writable: true, configurable: true });
}
