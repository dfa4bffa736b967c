/* Draws a numbered frame, or copies a texture, but only once `awaited` has been drawn. */
uniform HIGHP usampler2D awaited;
uniform uint zero;
out uvec4 colour;

#ifdef COPY
uniform HIGHP usampler2D source;
#else
uniform uint frame, first_texel, width;
#endif

void main()
{
#ifdef COPY
    colour = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
#else
    uint texel = first_texel + uint(gl_FragCoord.y) * width + uint(gl_FragCoord.x);

    colour = (4u * texel + uvec4(0u, 1u, 2u, 3u)) * 0x9e3779b1u + frame;
#endif
    colour ^= texelFetch(awaited, ivec2(0), 0) & zero;
#ifdef DEPTH
    gl_FragDepth = float(colour.x >> 9) / 8388608.0;
#endif
}
