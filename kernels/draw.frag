/* Draws the values that a texture holds as words. OUTPUT is the framebuffer's vector type. */
uniform HIGHP usampler2D words;
out OUTPUT colour;

void main()
{
    uvec4 texel = texelFetch(words, ivec2(gl_FragCoord.xy), 0);

#if defined(DEPTH)
    gl_FragDepth = uintBitsToFloat(texel.x);
#elif defined(INTEGER)
    colour = OUTPUT(texel);
#else
    colour = uintBitsToFloat(texel);
#endif
}
