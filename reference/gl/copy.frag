/* Each fragment is the texel beneath it. */
uniform SAMPLER source;
out TEXEL texel;

void main()
{
    texel = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}
