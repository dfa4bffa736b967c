/* Each fragment is one entry of the list of samples that multisample.h describes. */
uniform SAMPLER source;
uniform ivec4 shape; /* width, height, layers, samples */
uniform int first_row;
out uvec4 bits;

void main()
{
    int index = (first_row + int(gl_FragCoord.y)) * SAMPLES_PER_ROW + int(gl_FragCoord.x);
    int texel = index / shape.w;
    int row = texel / shape.x;
#if LAYERED
    ivec3 place = ivec3(texel % shape.x, row % shape.y, min(row / shape.y, shape.z - 1));
#else
    ivec2 place = ivec2(texel % shape.x, row % shape.y);
#endif
#if INTEGER
    bits = uvec4(texelFetch(source, place, index % shape.w));
#else
    bits = floatBitsToUint(texelFetch(source, place, index % shape.w));
#endif
}
