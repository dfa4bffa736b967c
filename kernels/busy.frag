/* Takes time. Since it may discard, no GPU can drop a draw for being covered by the next. */
uniform uint steps;
out uvec4 colour;

void main()
{
    uint x = uint(gl_FragCoord.x) + 4096u * uint(gl_FragCoord.y);

    for (uint i = 0u; i < steps; i++)
        x = (x ^ (x >> 15)) * 0x2c1b3c6du + i;
    if (x == 1u)
        discard;
    colour = uvec4(x);
}
