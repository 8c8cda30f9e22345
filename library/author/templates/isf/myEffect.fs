/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Sends ripples across the picture from a point",
    "CREDIT": "",
    "CATEGORIES": ["Distortion"],
    "INPUTS": [
        { "NAME": "inputImage", "TYPE": "image" },
        { "NAME": "amount", "LABEL": "Amount", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1 },
        { "NAME": "rings", "LABEL": "Rings", "TYPE": "float", "DEFAULT": 12, "MIN": 1, "MAX": 60 },
        { "NAME": "centre", "LABEL": "Centre", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1] },
        { "NAME": "tint", "LABEL": "Tint", "TYPE": "color", "DEFAULT": [1, 1, 1, 1] }
    ]
}*/

// Each input above is a control, and a variable of the same name here.
// isf_FragNormCoord runs from 0 to 1, from the bottom left, and TIME is the playhead in seconds.
void main() {
    vec2 offset = isf_FragNormCoord - centre;
    float radius = length(offset * RENDERSIZE / RENDERSIZE.y);
    float wave = sin(6.2831853 * (radius * rings - TIME));
    vec2 uv = isf_FragNormCoord + offset * wave * amount * 0.1;
    gl_FragColor = IMG_NORM_PIXEL(inputImage, uv) * tint;
}
