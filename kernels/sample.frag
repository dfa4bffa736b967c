/* Samples a run of a texture's texels, in memory order, and writes each as four words. */
uniform HIGHP SAMPLER image;
uniform ivec3 size;
uniform ivec2 band; /* the first texel, and the width of the output */
uniform int lod;
uniform int face;
uniform int samples; /* z is layer * samples + sample */
out uvec4 words;

/* Towards a texel's centre, by the table of cube map faces in the GL specification. */
vec3 direction(ivec2 at)
{
    vec2 st = (vec2(at) + 0.5) / vec2(size.xy) * 2.0 - 1.0;
    float major = face % 2 == 0 ? 1.0 : -1.0;

    if (face < 2)
        return vec3(major, -st.y, -major * st.x);
    if (face < 4)
        return vec3(st.x, major, major * st.y);
    return vec3(major * st.x, -st.y, major);
}

#if defined(SHAPE_1D)
#define FETCH(at) texelFetch(image, at.x, lod)
#elif defined(SHAPE_Buffer)
#define FETCH(at) texelFetch(image, at.x)
#elif defined(SHAPE_2DRect)
#define FETCH(at) texelFetch(image, at.xy)
#elif defined(SHAPE_2DMS)
#define FETCH(at) texelFetch(image, at.xy, at.z)
#elif defined(SHAPE_2DMSArray)
#define FETCH(at) texelFetch(image, ivec3(at.xy, at.z / samples), at.z % samples)
#elif defined(SHAPE_Cube)
#define FETCH(at) textureLod(image, direction(at.xy), float(lod))
#elif defined(SHAPE_2D) || defined(SHAPE_1DArray)
#define FETCH(at) texelFetch(image, at.xy, lod)
#else
#define FETCH(at) texelFetch(image, at, lod)
#endif

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int index = min(band.x + pixel.y * band.y + pixel.x, size.x * size.y * size.z - 1);
    ivec3 at = ivec3(index % size.x, index / size.x % size.y, index / (size.x * size.y));

#ifdef INTEGER
    words = uvec4(FETCH(at));
#else
    words = floatBitsToUint(FETCH(at));
#endif
}
