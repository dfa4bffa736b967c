/* Shows a texture, texel for pixel. */
uniform HIGHP sampler2D image;
out vec4 colour;

void main()
{
    colour = texelFetch(image, ivec2(gl_FragCoord.xy), 0);
}
