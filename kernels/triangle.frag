/* One colour, given as words. Depth is left to the rasteriser. OUTPUT is the framebuffer's type. */
uniform uvec4 words;
out OUTPUT colour;

void main()
{
#ifdef INTEGER
    colour = OUTPUT(words);
#else
    colour = uintBitsToFloat(words);
#endif
}
