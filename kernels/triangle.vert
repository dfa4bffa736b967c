uniform vec3 corners[3];

void main()
{
    gl_Position = vec4(corners[gl_VertexID], 1.0);
}
