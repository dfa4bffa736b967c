/* Comes before every shader. OpenGL ES wants a precision for each type. */
#ifdef GL_ES
precision highp float;
precision highp int;
#define HIGHP highp
#else
#define HIGHP
#endif
