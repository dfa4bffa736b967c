flat in uvec4 value;
out uvec4 colour;

void main()
{
    colour = value;
}
