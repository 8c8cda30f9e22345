// Loops over one row of a frame. They are in C because its compilers turn them into vector instructions, which Go's
// does not. A row of a picture is four runs of floats from 0 to 1, each as long as the picture is wide: red, green,
// blue and alpha. A sample takes two bytes if deep is set, and otherwise one.
#include <stdbool.h>
#include <stdint.h>

// Turns count samples into floats, multiplied by scale and limited to 1.
void weft_load_alpha(float *to, const void *samples, int count, bool deep, float scale);

// Turns count samples into floats. If doubles is set it interpolates twice as many, with the weights of the four
// nearest, and limits them to top.
void weft_widen_chroma(
    float *to, const void *samples, int count, bool deep, bool doubles, const float *weights, const float *edge_weights,
    float top);

// Fills the colours of a row from luma, and from a row of chroma, which is two runs of floats. Unless weights is null,
// four such rows follow each other, and their weighted sum is used. Deep chroma is then kept between 0 and top.
void weft_apply_matrix(
    float *row, const void *luma, const float *chroma, int width, bool deep, const float *weights, const float *matrix,
    float top);

// Brings the colours of a row to sRGB, with the fields of a colour.Tables.
void weft_apply_tables(
    float *row, int width, const float *curves, const float *matrix, const float *luminance, float roll_off_scale);

// Decodes count blocks into four rows of RGBA bytes, which follow each other.
void weft_decode_blocks(uint32_t *pixels, const uint8_t *blocks, int count, bool has_alpha);

// Fills the first channels of a row from RGBA bytes.
void weft_split_rgba(float *row, const void *pixels, int width, int channels);

// Fills the colours of a row from the bytes of scaled YCoCg.
void weft_split_ycocg(float *row, const void *pixels, int width);

void weft_premultiply(float *row, int width);

// Fills the first channels of a row of the next mip level from two rows that are width wide. The second has that share.
void weft_shrink(float *to, const float *first, const float *second, float share, int width, int channels);

// These write a row as texels of rgba8unorm and of rgba16float.
void weft_pack_bytes(void *texels, const float *row, int width);
void weft_pack_halves(void *texels, const float *row, int width);
