@fragment fn main() { var a: f32 = 1e-3; /* b */ for (let i = 0u;;) {} } // c
