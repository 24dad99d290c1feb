#version 460
// A product stays precise when it takes a transposed matrix from the other side.
// holds msl: fp contract\(off\)|optnone
// holds glsl hlsl: precise_\w+\(\w+, \w+\)
// compiles-to: OpDecorate (%\w+) NoContraction[^]*\n\s*\1 = Op(VectorTimesMatrix|MatrixTimesVector)
layout(set = 0, binding = 0) uniform Camera { mat4 view; };
layout(location = 0) in vec4 position;

void main()
{
    precise vec4 moved = transpose(view) * position;
    gl_Position = moved;
}
