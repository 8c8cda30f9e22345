// The module that every import ending in runtime/tags.js receives.
// The bundler puts the list of tags in place of the name below.

export const VALID_TAGS = Object.freeze(CURATED_TAGS);

export function isValidTag(tag) {
  return VALID_TAGS.includes(tag);
}

export function validateTags(tags) {
  if (!Array.isArray(tags)) return { valid: false, invalidTags: [] };
  const invalidTags = tags.filter((tag) => !isValidTag(tag));
  return { valid: invalidTags.length === 0, invalidTags };
}
