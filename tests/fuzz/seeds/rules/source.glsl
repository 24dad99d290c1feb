#version 460
struct S { int a; };
void main() { const vec2 a = vec2(1.), b[2]; S s; }
