/* Rings, a chequerboard and a gradient that move with the frame. Whole numbers only, so that
 * modules/perf/frames.c can compute every texel. */
uniform int frame;
uniform ivec2 centre;
out vec4 colour;

void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy), offset = at - centre;
    int rings = (offset.x * offset.x + offset.y * offset.y) / 256 + 253 * frame;
    int board = ((at.x + frame) ^ at.y) & 64;

    colour = vec4(rings & 255, board + (at.y & 127), (at.x + 2 * frame) & 255, 255) / 255.0;
}
