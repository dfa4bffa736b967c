/* Vertex N puts its value in texel N of a square of `side` texels. */
uniform int side;
flat out uvec4 value;

#ifdef UNIFORM_BLOCK
layout(std140) uniform block
{
    uvec4 values[UNIFORM_BLOCK];
};
#else
layout(location = 0) in uvec4 attribute_value;
#endif

void main()
{
    vec2 texel = vec2(gl_VertexID % side, gl_VertexID / side);

    gl_Position = vec4((texel + 0.5) * 2.0 / float(side) - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
#ifdef UNIFORM_BLOCK
    value = values[gl_VertexID];
#else
    value = attribute_value;
#endif
}
