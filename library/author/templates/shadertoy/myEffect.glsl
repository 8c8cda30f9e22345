// Description: Rings of colour that spread from the pointer

// A uniform becomes a control, and the comment after it gives its default.
uniform float rings; // = 6.0

// fragCoord is in pixels from the bottom left, and iTime is the playhead in seconds.
// Read iChannel0 to iChannel3, and the node gets an input for each.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 centre = iMouse.z > 0.0 ? iMouse.xy : 0.5 * iResolution.xy;
    float radius = distance(fragCoord, centre) / iResolution.y;
    float phase = 6.2831853 * (radius * rings - 0.5 * iTime);
    vec3 colour = 0.5 + 0.5 * sin(phase + vec3(0.0, 0.9, 1.8));
    fragColor = vec4(colour * exp(-radius), 1.0);
}
